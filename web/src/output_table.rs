//! A program's output as a table, with the lines that a verdict cites.

use pots_common::check::judge_output::{self, Rejection, RowKind, split_output_lines};
use pots_common::check::submitted_plan::GradeReport;
use pots_common::problem::Problem;
use pots_common::text::elision::{self, Entry};
use pots_common::text::{capitalize_first, format_line};
use pots_search::Puzzle;
use serde::Serialize;

const MAX_ROWS: u128 = 21;
const MAX_LINE_CHARS: usize = 80;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub struct Table {
    headings: Vec<String>,
    rows: Vec<Row>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub struct Row {
    cells: Vec<String>,
    note: Option<String>,
    /// Whether this is the first line at which the output can no longer be correct.
    is_marked: bool,
}

/// `None` if the output is blank.
pub fn build_table(
    problem: &Problem,
    rejection: Option<&Rejection>,
    output: &[u8],
) -> Option<Table> {
    if output.trim_ascii().is_empty() {
        return None;
    }
    let steps = rejection.and_then(|rejection| build_step_table(problem, rejection));
    Some(steps.unwrap_or_else(|| build_line_table(rejection, output)))
}

fn build_step_table(problem: &Problem, rejection: &Rejection) -> Option<Table> {
    let row = |judge_output::Row { kind, note, is_marked }| {
        let cells = match kind {
            RowKind::Count(count) => vec![String::new(), format!("count {count}")],
            RowKind::Step(number, step) => {
                let [one, two] = step.levels.map(|level| level.to_string());
                vec![number.to_string(), problem.format_op(step.op).to_owned(), one, two]
            }
            RowKind::End(text) => vec![String::new(), text.to_owned()],
            RowKind::Gap(omitted_count) => format_omitted(omitted_count),
        };
        Row { cells, note: note.as_deref().map(capitalize_first), is_marked }
    };
    Some(Table {
        headings: format_headings(problem.pot_names),
        rows: rejection.build_rows(problem, MAX_ROWS)?.into_iter().map(row).collect(),
    })
}

fn build_line_table(rejection: Option<&Rejection>, output: &[u8]) -> Table {
    let lines = split_output_lines(output);
    let index_of = |line: u64| u128::from(line - 1);
    let marked = rejection.map(|rejection| index_of(rejection.get_marked_line()));
    let focus_indexes = match rejection {
        Some(rejection) => rejection.list_cited_lines().into_iter().map(index_of).collect(),
        None => vec![lines.len() as u128 - 1],
    };
    let len = focus_indexes.iter().fold(lines.len() as u128, |len, index| len.max(index + 1));
    let row = |entry| match entry {
        Entry::Item(index) => Row {
            cells: vec![
                (index + 1).to_string(),
                format_line(&lines, index as usize, MAX_LINE_CHARS),
            ],
            note: (Some(index) == marked).then(|| "The first error is here".to_owned()),
            is_marked: Some(index) == marked,
        },
        Entry::Omitted(omitted_count) => {
            Row { cells: format_omitted(omitted_count), note: None, is_marked: false }
        }
    };
    let rows = elision::select_rows_around(len, focus_indexes, MAX_ROWS).map(row).collect();
    Table { headings: vec!["line".to_owned(), "output".to_owned()], rows }
}

/// Returns the steps of a graded plan around its first mistake, or `None` if it has no steps.
pub fn build_plan_table(puzzle: &Puzzle, report: &GradeReport) -> Option<Table> {
    let step_count = report.step_count.filter(|&count| count > 0)?;
    // An illegal transition is the step after the last operation.
    let row_count = step_count.min(report.ops.len() + 1);
    let focus = report.first_mistake.unwrap_or(row_count) - 1;
    let to_row = |entry| {
        let index = match entry {
            Entry::Item(index) => index as usize,
            Entry::Omitted(count) => {
                return Row { cells: format_omitted(count), note: None, is_marked: false };
            }
        };
        let mut cells = vec![(index + 1).to_string(), "(illegal)".to_owned()];
        if let Some(ops) = report.ops.get(..=index)
            && let Ok(replay) = puzzle.replay(ops.iter().copied())
        {
            cells[1] = ops[index].to_string();
            cells.extend(replay.levels.iter().map(u64::to_string));
        }
        let is_marked = report.first_mistake == Some(index + 1);
        Row { cells, note: is_marked.then(|| "The first mistake".to_owned()), is_marked }
    };
    Some(Table {
        headings: format_headings((1..=puzzle.capacities().len()).map(|pot| format!("pot {pot}"))),
        rows: elision::select_rows_around(row_count as u128, vec![focus as u128], MAX_ROWS)
            .map(to_row)
            .collect(),
    })
}

fn format_headings(pot_names: impl IntoIterator<Item: Into<String>>) -> Vec<String> {
    ["step".to_owned(), "operation".to_owned()]
        .into_iter()
        .chain(pot_names.into_iter().map(Into::into))
        .collect()
}

fn format_omitted(omitted_count: u128) -> Vec<String> {
    vec!["…".to_owned(), format!("{omitted_count} more")]
}
