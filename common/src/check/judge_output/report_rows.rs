//! The rejected answer as table rows for a front end, with the errors annotated.

use pots_lookup::Step;

use super::diagnostics::Diagnostic;
use super::error_kind::ErrorKind;
use super::{Rejection, Verdict};
use crate::problem::Problem;
use crate::text::elision::{self, Entry};

pub struct Row {
    pub kind: RowKind,
    pub note: Option<String>,
    /// Whether this is the first line at which the output can no longer be correct.
    pub is_marked: bool,
}

pub enum RowKind {
    Count(u128),
    /// A step and its one-based number.
    Step(u128, Step),
    /// The line after the last step. It has a row only if a diagnostic cites it.
    End(&'static str),
    /// This many steps are omitted.
    Gap(u128),
}

impl Rejection {
    /// Returns the answer in at most `max_rows` rows, where `max_rows >= 11`. Returns `None` if it
    /// has no steps or is malformed, because the raw output then shows the error better.
    pub fn build_rows(&self, problem: &Problem, max_rows: u128) -> Option<Vec<Row>> {
        if self.verdict != Verdict::WrongAnswer || self.count_steps() == 0 {
            return None;
        }
        let mut notes = Vec::from_iter(
            self.diagnostics.iter().map(|diagnostic| self.annotate_diagnostic(diagnostic, problem)),
        );
        if let Some(recorded) = self.find_goal_step() {
            notes.push((
                RowId::Step(recorded.number),
                format!("line {}: the goal is met", recorded.line),
            ));
        }
        let row = |kind, row_id| {
            let note = notes
                .iter()
                .find(|(noted_id, _)| *noted_id == row_id)
                .map(|(_, note)| note.clone());
            Row { kind, note, is_marked: row_id == notes[0].0 }
        };
        let gap =
            |omitted_count| Row { kind: RowKind::Gap(omitted_count), note: None, is_marked: false };

        let mut rows = Vec::new();
        rows.extend(
            self.parsed.count.map(|count| row(RowKind::Count(count.claimed), RowId::Count)),
        );
        let mut focus_indexes = vec![self.get_failing_step() - 1];
        let mut end = None;
        for &(row_id, _) in &notes {
            match row_id {
                RowId::Count => {}
                RowId::Step(number) => focus_indexes.push(number - 1),
                RowId::End(text) => end = Some(row(RowKind::End(text), row_id)),
            }
        }
        for entry in elision::select_rows_around(self.count_steps(), focus_indexes, max_rows - 2) {
            rows.push(match entry {
                Entry::Item(index) => match self.parsed.steps.get_step(index + 1) {
                    Some(step) => row(RowKind::Step(index + 1, step), RowId::Step(index + 1)),
                    None => gap(1),
                },
                Entry::Omitted(omitted_count) => gap(omitted_count),
            });
        }
        rows.extend(end);
        Some(rows)
    }

    /// Returns the row of a diagnostic, and a short note for that row.
    fn annotate_diagnostic(
        &self,
        Diagnostic { line, kind }: &Diagnostic,
        problem: &Problem,
    ) -> (RowId, String) {
        let last_step = RowId::Step(self.count_steps());
        let (row_id, note) = match kind {
            ErrorKind::SuboptimalStep(mistake) => {
                (RowId::Step(mistake.step), mistake.format_note())
            }
            ErrorKind::WrongCount { optimal, .. } | ErrorKind::TooLong { optimal, .. } => {
                (RowId::Count, format!("the step count should be {optimal}"))
            }
            ErrorKind::NotImpossible(_) => (
                self.parsed.count.map_or(RowId::Step(1), |_| RowId::Count),
                "the puzzle is impossible".into(),
            ),
            ErrorKind::EndsEarly { .. } | ErrorKind::TooFewOps { .. } => {
                (RowId::End("(none)"), "the step count requires a step here".into())
            }
            ErrorKind::TooManyOps { claimed } => {
                (RowId::Step(claimed + 1), "this step exceeds the step count".into())
            }
            ErrorKind::MissesGoal(_) | ErrorKind::WrongPot { .. } => (
                problem.output_format.get_terminator().map_or(last_step, RowId::End),
                "the goal is not met here".into(),
            ),
            _ => (last_step, "checking stopped here".into()),
        };
        (row_id, format!("line {line}: {note}"))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RowId {
    Count,
    Step(u128),
    /// The text that represents the line after the last step.
    End(&'static str),
}

/// Splits `output` into lines as the checker counts them: each ends with LF, CRLF or CR.
pub fn split_output_lines(mut output: &[u8]) -> Vec<&[u8]> {
    let mut lines = Vec::new();
    while !output.is_empty() {
        let len = memchr::memchr2(b'\n', b'\r', output).unwrap_or(output.len());
        let (line, rest) = output.split_at(len);
        lines.push(line.trim_ascii_end());
        output = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
    }
    lines
}
