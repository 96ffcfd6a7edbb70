//! `pots search --input`: solves or grades a stream of JSON Lines records, in constant memory.

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use pots_common::check::submitted_plan::{Grade, GradeReport};
use pots_common::input::decode_text;
use pots_common::text::{Excerpt, format_count, join_items};
use pots_search::Puzzle;
use serde::Serialize;
use serde_json::value::RawValue;

use super::record_parser::{parse_fields, parse_record};
use super::{SearchArgs, check};
use crate::input;
use crate::output::record::{RawField, Record, write_json_line};
use crate::output::{self, StdoutBuffer};
use crate::solver::{Solution, Solver};

const MAX_LINE_BYTES: usize = 64 << 20;
const READ_BYTES: usize = 64 << 10;

#[derive(Serialize)]
struct ErrorRecord<'a> {
    line: u64,
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
}

struct Batch<'a> {
    args: &'a SearchArgs,
    solver: Solver<'a>,
    record_count: u64,
    error_count: u64,
    /// The number of answers with each of [`Grade::ALL`].
    grade_counts: [u64; 4],
}

pub fn run_batch(args: &SearchArgs, solver: Solver, path: &Path) -> Result<()> {
    // On a terminal, the records themselves show the progress.
    if io::stdout().is_terminal() {
        solver.progress.disable();
    }
    let mut batch = Batch { args, solver, record_count: 0, error_count: 0, grade_counts: [0; _] };
    let result = output::with_stdout(|out| batch.process_file(out, path));
    solver.progress.clear();
    result?;
    let graded_count: u64 = batch.grade_counts.iter().sum();
    if graded_count > 0 {
        let totals = Grade::ALL
            .map(|grade| format!("{} {}", batch.grade_counts[grade as usize], grade.as_str()));
        output::write_stderr_line(format_args!(
            "graded {}: {}",
            format_count(graded_count, "answer"),
            join_items(totals, ", ")
        ));
    }
    ensure!(
        batch.error_count == 0,
        "{} of {} failed: see the \"error\" keys in the output",
        batch.error_count,
        format_count(batch.record_count, "record")
    );
    Ok(())
}

impl Batch<'_> {
    fn process_file(&mut self, out: &mut StdoutBuffer, path: &Path) -> Result<()> {
        // Not an `io::Error`, which the caller would report as a failed write.
        let to_read_error = |error| anyhow!("cannot read {}: {error}", path.display());
        let file = decode_text(input::open_input(path).map_err(to_read_error)?);
        let mut reader = BufReader::with_capacity(READ_BYTES, file);
        let mut line = Vec::new();
        for line_number in 1.. {
            // The next read may block on a client that is waiting for the previous result.
            if !reader.buffer().contains(&b'\n') {
                out.flush()?;
            }
            line.clear();
            let mut limited = reader.by_ref().take(MAX_LINE_BYTES as u64 + 1);
            if limited.read_until(b'\n', &mut line).map_err(to_read_error)? == 0 {
                break;
            }
            let is_too_long = line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n");
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii_end();
            if text.is_empty() && !is_too_long {
                continue;
            }
            if self.record_count == 0 {
                check_file_format(text.trim_ascii_start(), reader.buffer())?;
            }
            self.process_line(out, text, line_number, is_too_long)?;
            if is_too_long {
                out.flush()?;
                reader.skip_until(b'\n').map_err(to_read_error)?;
            }
        }
        Ok(())
    }

    fn process_line(
        &mut self,
        out: &mut StdoutBuffer,
        text: &[u8],
        line: u64,
        is_too_long: bool,
    ) -> Result<()> {
        self.solver.progress.show(format_args!("processed {} records", self.record_count));
        self.record_count += 1;
        let mut fields = Vec::new();
        let parsed = parse_fields(text, &mut fields);
        let result = match parsed {
            _ if is_too_long => {
                Err(anyhow!("the line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20))
            }
            parsed => parsed.and_then(|()| self.evaluate_record(&fields)),
        };
        match result {
            Ok((puzzle, solution, report)) => {
                let message = report.as_ref().map(check::format_report);
                let grade = report.as_ref().zip(message.as_deref());
                write_json_line(
                    out,
                    &Record {
                        fields: &fields,
                        puzzle: &puzzle,
                        solver: self.solver,
                        solution: solution.as_ref(),
                        grade,
                    },
                )?;
            }
            Err(error) => {
                self.error_count += 1;
                let id = fields.iter().find(|(key, _)| key == "id").map(|&(_, id)| id);
                write_json_line(out, &ErrorRecord { line, error: format!("{error:#}"), id })?;
            }
        }
        Ok(())
    }

    fn evaluate_record(
        &mut self,
        fields: &[RawField],
    ) -> Result<(Puzzle, Option<Solution>, Option<GradeReport>)> {
        let (puzzle, answer) = parse_record(fields)?;
        let (solution, report) = match answer {
            None => (self.solver.solve_within_step_limit(&puzzle)?, None),
            Some(answer) => {
                let mut grader = check::create_grader(self.args, self.solver, &puzzle)?;
                let report = grader.grade_text(answer.as_bytes());
                self.grade_counts[report.grade as usize] += 1;
                (Solution::from_grader(&grader), Some(report))
            }
        };
        Ok((puzzle, solution, report))
    }
}

/// Fails if `first_line` shows that the whole file has another format. `following` is the input
/// that has already arrived after it.
fn check_file_format(first_line: &[u8], following: &[u8]) -> Result<()> {
    let has_later_record =
        following.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"{\""));
    let found = match first_line {
        [b'[', ..] => "a JSON array".to_owned(),
        [b'{'] => "an object that spans several lines".to_owned(),
        [b'{', ..] => return Ok(()),
        _ if has_later_record => return Ok(()),
        _ => Excerpt::new(first_line).to_string(),
    };
    bail!("expected JSON Lines, with one object per line, found {found}")
}
