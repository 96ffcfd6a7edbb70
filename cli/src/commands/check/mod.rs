//! `pots check`: a checker in the conventions of testlib and of the Kattis problem package format.

mod report;

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use pots_common::check::Verdict;
use pots_common::check::judge_output::{Advice, Checker, Rejection, choose_advice};
use pots_common::input::decode_text;
use pots_common::problem::Problem;

use crate::input;
use crate::options::{GoalArg, ProblemArg, format_either_jug_advice, format_problem_flags};
use crate::outcome::Outcome;
use crate::output;

#[derive(clap::Args)]
pub struct CheckArgs {
    /// Act as a Kattis output validator: read the output from standard input
    #[arg(long)]
    kattis: bool,
    #[command(flatten)]
    problem: ProblemArg,
    #[command(flatten)]
    goal: GoalArg,
    /// The puzzles
    input: PathBuf,
    /// The output to check, or - for standard input; with --kattis, the ANSWER
    #[arg(value_name = "OUTPUT")]
    output_or_answer: PathBuf,
    /// The jury's answer, which must be correct; with --kattis, the FEEDBACK_DIR
    #[arg(value_name = "ANSWER")]
    answer_or_feedback: Option<PathBuf>,
    /// A file for the message, then -appes to make it XML; with --kattis, ignored
    #[arg(value_name = "REPORT", allow_hyphen_values = true)]
    extra: Vec<OsString>,
    /// testlib's checkers accept these two options, which do not affect the verdict here.
    #[arg(long, hide = true)]
    testset: Option<OsString>,
    #[arg(long, hide = true)]
    group: Option<OsString>,
}

pub fn run_check(args: &CheckArgs) -> ExitCode {
    let outcome = if args.kattis { check_as_kattis(args) } else { check_as_testlib(args) }
        .unwrap_or_else(Outcome::from);
    output::write_stderr_line(outcome.format_line());
    if args.kattis {
        outcome.verdict.to_kattis_exit_code().into()
    } else {
        outcome.verdict.to_testlib_exit_code().into()
    }
}

fn check_as_testlib(args: &CheckArgs) -> Result<Outcome> {
    let mut extra = args.extra.clone();
    while let Some(index) = extra.iter().position(|arg| arg == "--testset" || arg == "--group") {
        extra.drain(index..extra.len().min(index + 2));
    }
    let (report, as_xml) = match &extra[..] {
        [] => (None, false),
        [option, ..] if option.as_encoded_bytes().starts_with(b"-") => {
            bail!("unknown option {option:?}")
        }
        [report] => (Some(report), false),
        [report, option] if option.eq_ignore_ascii_case("-appes") => (Some(report), true),
        _ => bail!("only -appes may follow the report file"),
    };
    let outcome = check_files(args).unwrap_or_else(Outcome::from);
    if let Some(report) = report {
        report::write_report(report.as_ref(), &outcome, as_xml)?;
    }
    Ok(outcome)
}

fn check_files(args: &CheckArgs) -> Result<Outcome> {
    let output = &args.output_or_answer;
    let answer = args.answer_or_feedback.as_deref();
    let to_number = |path: &Path| path.to_str()?.parse::<u64>().ok().filter(|_| !path.exists());
    if let (Some(a), Some(b), Some(c)) =
        (to_number(&args.input), to_number(output), answer.and_then(to_number))
    {
        bail!(
            "expected the files INPUT and OUTPUT, found a puzzle. To solve it: pots {a} {b} {c}. \
             To check a plan for it: pots search {a} {b} --any {c} --check FILE"
        );
    }
    let from_stdin = [&args.input, output]
        .map(PathBuf::as_path)
        .into_iter()
        .chain(answer)
        .filter(|path| input::is_stdin(path));
    ensure!(from_stdin.count() <= 1, "only one file can be standard input");

    let problem = args.problem.to_problem(args.goal.goal);
    let file = input::open_input(output);
    // testlib treats a missing output file as the contestant's error.
    if file.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
        // An error in the input or in the jury's answer takes precedence.
        check_streams(&problem, &args.input, io::empty(), answer)?;
        let message = format!("output file not found: {}", output.display());
        return Outcome::from_rejected(Verdict::PresentationError, message);
    }
    let file = file.with_context(|| format!("cannot read {}", output.display()))?;
    let result = check_streams(&problem, &args.input, file, answer)?;
    result.into_outcome(&problem, |other| is_accepted_by(other, &args.input, output))
}

/// Returns whether `problem` accepts `output` for `input`, if both files can be read again.
fn is_accepted_by(problem: &Problem, input: &Path, output: &Path) -> bool {
    if [input, output].iter().any(|path| input::is_stdin(path) || !path.is_file()) {
        return false;
    }
    let (Ok(batches), Ok(output)) =
        (input::read_batches(input, problem), input::open_input(output))
    else {
        return false;
    };
    let mut checker = Checker::new(problem, decode_text(output));
    for batch in batches {
        let Ok(numbers) = batch else { return false };
        checker.check_batch(&numbers);
        if checker.has_rejected() {
            return false;
        }
    }
    checker.finish().is_none()
}

/// The output is on standard input, so it cannot be swapped with the answer, which is not read.
fn check_as_kattis(args: &CheckArgs) -> Result<Outcome> {
    let feedback = args
        .answer_or_feedback
        .as_ref()
        .context("--kattis needs INPUT, ANSWER and FEEDBACK_DIR")?;
    let check_stdin = || {
        ensure!(!input::is_stdin(&args.input), "with --kattis, standard input is the output");
        let answer = &args.output_or_answer;
        fs::metadata(answer)
            .with_context(|| format!("cannot find the answer {}", answer.display()))?;
        let problem = args.problem.to_problem(args.goal.goal);
        let result = check_streams(&problem, &args.input, io::stdin(), None)?;
        result.into_outcome(&problem, |_| false)
    };
    let outcome = check_stdin().unwrap_or_else(Outcome::from);
    report::write_line(&feedback.join("judgemessage.txt"), outcome.format_line())?;
    Ok(outcome)
}

struct CheckResult {
    case_count: u64,
    rejection: Option<Rejection>,
}

fn check_streams(
    problem: &Problem,
    input: &Path,
    output: impl Read,
    answer: Option<&Path>,
) -> Result<CheckResult> {
    let mut jury = None;
    if let Some(path) = answer {
        let read_error = || format!("cannot read the answer {}", path.display());
        jury = Some(Checker::new(
            problem,
            decode_text(input::open_input(path).with_context(read_error)?),
        ));
    }
    let mut contestant = Checker::new(problem, decode_text(output));
    let mut case_count = 0;
    // Read the input to its end even after a rejection, because invalid input voids the verdict.
    let check_batch = |numbers: &[u64], _| {
        case_count += (numbers.len() / problem.goal_kind.get_arity()) as u64;
        for checker in jury.iter_mut().chain([&mut contestant]) {
            checker.check_batch(numbers);
        }
        Ok(())
    };
    input::read_ahead(input::read_batches(input, problem)?, |_| (), check_batch)?;
    ensure!(case_count > 0, "{} has no puzzles", input.display());
    if let (Some(path), Some(rejection)) = (answer, jury.and_then(Checker::finish)) {
        bail!(
            "the jury's answer {} is not correct. Is the order of the files INPUT OUTPUT ANSWER? \
             It fails on {rejection}",
            path.display()
        );
    }
    Ok(CheckResult { case_count, rejection: contestant.finish() })
}

impl CheckResult {
    /// `is_accepted` returns whether another problem would accept the same output.
    fn into_outcome(
        self,
        problem: &Problem,
        is_accepted: impl Fn(&Problem) -> bool,
    ) -> Result<Outcome> {
        let Some(rejection) = self.rejection else {
            return Ok(Outcome::from_accepted(self.case_count));
        };
        let mut message = rejection.to_string();
        if let Some(advice) =
            choose_advice(problem, &rejection, |others| others.into_iter().find(is_accepted))
        {
            message = format!("{message} {}", format_advice(advice));
        }
        Outcome::from_rejected(rejection.verdict, message)
    }
}

fn format_advice(advice: Advice) -> String {
    match advice {
        Advice::OtherProblem(other) => {
            format!("With {}, this output is accepted.", format_problem_flags(&other))
        }
        Advice::EitherJug(other) => format_either_jug_advice(&other),
        Advice::RunOnceForEach => {
            "A program that reads one puzzle, as this judge expects, must be run once for each: \
             `pots judge` does that."
                .to_owned()
        }
        Advice::ReadEveryPuzzle => {
            "This judge sends many puzzles at once. Does the program read them all?".to_owned()
        }
    }
}
