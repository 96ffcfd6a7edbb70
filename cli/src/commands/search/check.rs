//! `pots search --check`: grades a submitted plan, or a directory of them.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use pots_common::check::Verdict;
use pots_common::check::submitted_plan::{GradeReport, Grader, MAX_TEXT_BYTES, Reason};
use pots_common::input::decode_text;
use pots_common::text::escape_text;
use pots_search::Puzzle;
use serde_json::json;

use super::{SearchArgs, puzzle_args};
use crate::outcome::Outcome;
use crate::output::record::{Record, write_json_line};
use crate::solver::{Solution, Solver};
use crate::{input, output};

pub fn run_grading(args: &SearchArgs, solver: Solver, path: &Path) -> Verdict {
    let grade = if path.is_dir() && !input::is_stdin(path) { grade_directory } else { grade_file };
    let result =
        puzzle_args::parse_puzzle(args).and_then(|puzzle| grade(args, solver, &puzzle, path));
    result.unwrap_or_else(|error| {
        solver.progress.clear();
        output::write_stderr_line(Outcome::from(error).format_line());
        Verdict::CannotJudge
    })
}

pub fn create_grader<'a>(
    args: &SearchArgs,
    solver: Solver<'a>,
    puzzle: &'a Puzzle,
) -> Result<Grader<'a>> {
    Grader::new(solver.create_search(puzzle), args.to_grading_options())
        .map_err(|error| solver.describe_error(error))
}

/// Formats `report` as a line that starts with its verdict.
pub fn format_report(report: &GradeReport) -> String {
    let advice = match report.reason {
        Some(Reason::AmbiguousPotNames) => " --pot-names selects one reading of the numbers.",
        _ => "",
    };
    format!("{} - {}{advice}", report.grade.to_verdict().as_str(), report.message)
}

fn grade_file(args: &SearchArgs, solver: Solver, puzzle: &Puzzle, path: &Path) -> Result<Verdict> {
    let text = read_submission(path)?;
    let mut grader = create_grader(args, solver, puzzle)?;
    let report = grader.grade_text(&text);
    let line = format_report(&report);
    solver.progress.clear();
    if args.json {
        let solution = Solution::from_grader(&grader);
        let record = Record {
            fields: &[],
            puzzle,
            solver,
            solution: solution.as_ref(),
            grade: Some((&report, &line)),
        };
        output::with_stdout(|out| Ok(write_json_line(out, &record)?))?;
    } else {
        output::write_stderr_line(line);
    }
    Ok(report.grade.to_verdict())
}

/// Prints one line per file, and returns the worst verdict.
fn grade_directory(
    args: &SearchArgs,
    solver: Solver,
    puzzle: &Puzzle,
    directory: &Path,
) -> Result<Verdict> {
    let paths = list_submissions(directory)
        .with_context(|| format!("cannot grade {}", directory.display()))?;
    let mut grader = create_grader(args, solver, puzzle)?;
    let solution = Solution::from_grader(&grader);
    let mut worst = Verdict::Accepted;
    let mut results = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        solver.progress.show(format_args!("graded {index} of {} files", paths.len()));
        let result = read_submission(path)
            .map(|text| GradeReport { ops: Vec::new(), ..grader.grade_text(&text) });
        worst = worst
            .max(result.as_ref().map_or(Verdict::CannotJudge, |report| report.grade.to_verdict()));
        results.push((path.file_name().unwrap_or_default().to_string_lossy(), result));
    }
    solver.progress.clear();
    output::with_stdout(|out| {
        for (name, result) in results {
            let (line, report) = match result {
                Ok(report) => (format_report(&report), Some(report)),
                Err(error) => (Outcome::from(error).format_line(), None),
            };
            match &report {
                _ if !args.json => {
                    writeln!(out, "{}: {line}", escape_text(name.as_bytes(), usize::MAX))?
                }
                Some(report) => {
                    let name = serde_json::value::to_raw_value(&name)?;
                    let fields = &[("file".to_owned(), &*name)];
                    let grade = Some((report, &*line));
                    write_json_line(
                        out,
                        &Record { fields, puzzle, solver, solution: solution.as_ref(), grade },
                    )?;
                }
                None => write_json_line(out, &json!({"file": name, "error": line}))?,
            }
        }
        Ok(())
    })?;
    Ok(worst)
}

/// Returns the files in `directory` that are not hidden, sorted by name.
fn list_submissions(directory: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in directory.read_dir()? {
        let entry = entry?;
        let name = entry.file_name();
        if name.as_encoded_bytes().starts_with(b".") {
            continue;
        }
        // A broken link is kept, so that it is reported.
        if entry.path().metadata().is_ok_and(|metadata| !metadata.is_file()) {
            output::write_stderr_line(format_args!(
                "skipped {}, which is not a file",
                escape_text(name.as_encoded_bytes(), usize::MAX)
            ));
        } else {
            paths.push(entry.path());
        }
    }
    ensure!(!paths.is_empty(), "the directory has no files");
    paths.sort();
    Ok(paths)
}

/// Reads one byte more than the grader accepts, so that an infinite input ends too.
fn read_submission(path: &Path) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    let read = |file| decode_text(file).take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut text);
    let name = escape_text(path.as_os_str().as_encoded_bytes(), usize::MAX);
    input::open_input(path)
        .and_then(read)
        .map_err(|error| anyhow!("cannot read {name}: {error}"))?;
    Ok(text)
}
