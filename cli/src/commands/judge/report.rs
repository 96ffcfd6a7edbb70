//! The report on a failed run, which fits on one screen.

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::Result;
use pots_common::check::judge_output::{Rejection, Row, RowKind, split_output_lines};
use pots_common::check::run_result::Termination;
use pots_common::problem::Problem;

use super::diagnosis::Diagnosis;
use super::excerpt::{Focus, write_excerpt};
use super::runner::Failure;
use crate::options::format_goal_flag;
use crate::output::step_table::StepTable;
use crate::output::text::TextFormatter;
use crate::output::text_table::{Palette, wrap_text};

/// The line limit of each excerpt. With the titles and the verdict, the total is at most 60.
const INPUT_LINES: u128 = 7;
const OUTPUT_LINES: u128 = 14;
const ERROR_LINES: u128 = 7;
const ANSWER_LINES: u128 = 7;

pub fn write_report(
    out: &mut impl Write,
    problem: &Problem,
    diagnosis: &Diagnosis,
    command: &[OsString],
) -> Result<()> {
    let Failure { test_cases, run, .. } = &diagnosis.failure;
    let failed = diagnosis.to_failed_run();
    // After an abnormal termination, a run of several test cases does not show which one failed.
    let rejection =
        if test_cases.len() == 1 { failed.rejection } else { failed.get_output_error() };
    let rejected_case = rejection.map(|rejection| rejection.test_case);
    let Some(test_case) = rejected_case.or(test_cases.last().copied()) else { return Ok(()) };
    let verdict = failed.format_verdict();
    writeln!(out, "FAILED on {}: {verdict}", failed.format_subject())?;
    let input = problem.format_input_lines(test_cases);
    write_excerpt(
        out,
        "Input",
        &split_output_lines(input.join("\n").as_bytes()),
        Focus::Near(input.len()),
        INPUT_LINES,
    )?;

    if !matches!(run.termination, Termination::TooMuchMemory(_)) {
        write_output(out, problem, rejection, &run.stdout)?;
    }
    write_errors(out, &run.stderr)?;
    if let Some(rejection) = rejection {
        let suffix = if test_cases.len() > 1 { format!(" to {test_case}") } else { String::new() };
        let answer = TextFormatter::new(problem).format_answer(test_case.solve())?;
        let focus = Focus::Near(rejection.get_failing_step() as usize);
        write_excerpt(
            out,
            &format!("One correct answer{suffix}"),
            &split_output_lines(answer.as_bytes()),
            focus,
            ANSWER_LINES,
        )?;
    }

    writeln!(out, "\nVerdict: {verdict}")?;
    let advice = diagnosis.format_advice().as_deref().map(wrap_text);
    for line in failed.format_sentences().iter().chain(&advice).flat_map(|text| text.lines()) {
        writeln!(out, "  {line}")?;
    }
    write_reproduction(out, &input, command)?;
    Ok(writeln!(
        out,
        "To see the steps:\n  pots explain {}{test_case}",
        format_goal_flag(test_case.goal_kind)
    )?)
}

/// Writes the steps with their levels, or the raw output if the steps would not show the error.
fn write_output(
    out: &mut impl Write,
    problem: &Problem,
    rejection: Option<&Rejection>,
    stdout: &[u8],
) -> io::Result<()> {
    let mut focus = Focus::Near(0);
    if let Some(rejection) = rejection {
        if let Some(rows) = rejection.build_rows(problem, OUTPUT_LINES) {
            return write_steps(out, problem, rejection, &rows);
        }
        focus = Focus::Marked(rejection.list_cited_lines());
    }
    write_excerpt(out, "Your output", &split_output_lines(stdout), focus, OUTPUT_LINES)
}

fn write_steps(
    out: &mut impl Write,
    problem: &Problem,
    rejection: &Rejection,
    rows: &[Row],
) -> io::Result<()> {
    let pots = problem.pot_names.into_iter().zip(rejection.test_case.get_capacities());
    let table = StepTable::new(pots, rejection.count_steps(), &Palette::PLAIN);
    writeln!(out, "\nYour steps:\n  {}", table.format_heading())?;
    for row in rows {
        let text = match &row.kind {
            RowKind::Count(count) => {
                table.format_row("", &format!("count {count}"), &[], |_| false)
            }
            RowKind::Step(number, step) => {
                table.format_row(number, problem.format_op(step.op), &step.levels, |_| false)
            }
            RowKind::End(text) => table.format_row("", text, &[], |_| false),
            RowKind::Gap(omitted_count) => format!("... {omitted_count} more"),
        };
        match &row.note {
            Some(note) => writeln!(out, "  {text:0$}  <- {note}", table.format_heading().len())?,
            None => writeln!(out, "  {}", text.trim_end())?,
        }
    }
    Ok(())
}

/// Writes the standard error around the first line that looks like an error message.
fn write_errors(out: &mut impl Write, stderr: &[u8]) -> io::Result<()> {
    let errors = split_output_lines(stderr);
    let is_error_line = |line: &&[u8]| {
        let line = String::from_utf8_lossy(line).to_lowercase();
        ["error", "exception", "panicked"].iter().any(|keyword| line.contains(keyword))
    };
    if errors.is_empty() {
        return Ok(());
    }
    let focus = errors.iter().position(is_error_line).unwrap_or(errors.len());
    write_excerpt(out, "The end of your standard error", &errors, Focus::Near(focus), ERROR_LINES)
}

fn write_reproduction(out: &mut impl Write, input: &[String], command: &[OsString]) -> Result<()> {
    let source = match input {
        [line] => format!("echo {line}"),
        lines => format!("printf '%s\\n' {}", shlex::try_join(lines.iter().map(String::as_str))?),
    };
    write!(out, "To repeat it:\n  {source} | ")?;
    out.write_all(&shlex::bytes::try_join(
        command.iter().map(|argument| argument.as_encoded_bytes()),
    )?)?;
    Ok(writeln!(out)?)
}
