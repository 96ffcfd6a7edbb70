//! `pots judge`: runs a program on many puzzles, and reports the smallest that it fails.

mod advice;
mod diagnosis;
mod excerpt;
mod memory;
mod parallel_runner;
mod process;
mod report;
mod runner;
mod signals;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use pots_common::check::judge_output::choose_advice;
use pots_common::check::run_result::Termination;
use pots_common::problem::{InputFormat, Problem, TestCase, test_sets};

use crate::options::{GoalArg, ProblemArg};
use crate::output;
use diagnosis::Diagnosis;
use runner::{Failure, Runner};

/// The timeout on another judge's test case, for which the program may wait for more input.
const PROBE_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct JudgeArgs {
    #[command(flatten)]
    problem: ProblemArg,
    #[command(flatten)]
    goal: GoalArg,
    /// Run at most 100 puzzles, for a language that is slow to start
    #[arg(long)]
    quick: bool,
    /// Run all 671,650 puzzles of POJ 3414's range
    #[arg(long, conflicts_with = "quick")]
    all: bool,
    /// The timeout for one puzzle
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_seconds)]
    timeout: Duration,
    /// The resident memory limit for each process of the program
    #[arg(long, value_name = "MIB", default_value = "1024")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// The program and its arguments; it gets its input on standard input
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let timeout = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    timeout.filter(|timeout| !timeout.is_zero()).ok_or("expected seconds above 0, such as 2.5")
}

pub fn run_judge(args: &JudgeArgs) -> Result<ExitCode> {
    advice::check_option_order(&args.command)?;
    let problem = args.problem.to_problem(args.goal.goal);
    if args.all {
        let cases = problem.iter_all_cases().with_context(|| {
            format!("--all cannot be used with --problem {}: its range is too large", problem.name)
        })?;
        return judge_program(args, &problem, cases);
    }
    let cases = if args.quick { problem.build_quick_set() } else { problem.build_default_set() };
    judge_program(args, &problem, cases.into_iter())
}

fn judge_program(
    args: &JudgeArgs,
    problem: &Problem,
    cases: impl Iterator<Item = TestCase> + Clone + Send,
) -> Result<ExitCode> {
    let runner = Runner::new(args, cases.clone().count())?;
    let result = run_test_set(&runner, problem, cases);
    runner.finish()?;
    let result = result?;
    output::with_stdout(|out| match &result {
        Judgement::Passed(summary) => Ok(writeln!(out, "{summary}")?),
        Judgement::Failed(diagnosis) => {
            report::write_report(out, problem, diagnosis, &args.command)
        }
    })?;
    Ok(if matches!(result, Judgement::Passed(_)) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

enum Judgement {
    Passed(String),
    /// The smallest failure.
    Failed(Box<Diagnosis>),
}

/// Runs each test case alone, and then many in one run if the judge does so.
fn run_test_set(
    runner: &Runner,
    problem: &Problem,
    cases: impl Iterator<Item = TestCase> + Clone + Send,
) -> Result<Judgement> {
    let first = cases.clone().next();
    let failed = |failure| diagnose_failure(runner, problem, failure, first);
    if let Some(failure) = parallel_runner::find_smallest_failure(runner, problem, cases.clone())? {
        return Ok(failed(failure));
    }
    let mut summary = format!("ok: all {} puzzles passed", cases.clone().count());
    if problem.input_format != InputFormat::OneLine {
        let shared_cases = test_sets::select_shared_run(&Vec::from_iter(cases));
        if let Some(failure) = run_shared_cases(runner, problem, &shared_cases)? {
            return Ok(failed(failure));
        }
        summary += &format!(", and so did {} in one run", shared_cases.len());
    }
    Ok(Judgement::Passed(summary))
}

/// `first` is the first test case of the set.
fn diagnose_failure(
    runner: &Runner,
    problem: &Problem,
    failure: Failure,
    first: Option<TestCase>,
) -> Judgement {
    // A program for another judge fails on the first test case, so probe only then.
    let is_first_run = failure.test_cases == first.as_slice();
    let probe_problems =
        |others| if is_first_run { find_matching_problem(runner, others) } else { None };
    let advice = failure
        .rejection
        .as_ref()
        .and_then(|rejection| choose_advice(problem, rejection, probe_problems));
    Judgement::Failed(Box::new(Diagnosis { failure, is_first_run, advice }))
}

/// Returns the first of `problems` whose probe set the program passes.
fn find_matching_problem(runner: &Runner, problems: Vec<Problem>) -> Option<Problem> {
    let passes_probe = |problem: &Problem| {
        problem.build_probe_set().into_iter().all(|test_case| {
            let start = Instant::now();
            let is_too_slow = || start.elapsed() > PROBE_TIMEOUT;
            matches!(runner.try_run(problem, &[test_case], is_too_slow), Ok(None)) && !is_too_slow()
        })
    };
    thread::scope(|scope| {
        let probe = |problem| scope.spawn(move || passes_probe(&problem).then_some(problem));
        let probes: Vec<_> = problems.into_iter().map(probe).collect();
        probes.into_iter().find_map(|probe| probe.join().ok()?)
    })
}

/// Runs `shared_cases` in one run. On failure it minimizes the input by delta debugging: it tries
/// removing each half, then each quarter, and so on.
fn run_shared_cases(
    runner: &Runner,
    problem: &Problem,
    shared_cases: &[TestCase],
) -> Result<Option<Failure>> {
    let Some(mut failure) = runner.try_run(problem, shared_cases, || false)? else {
        return Ok(None);
    };
    let mut chunk_len = shared_cases.len();
    // Do not minimize a timeout, because each attempt would take the full time.
    while chunk_len > 1 && !matches!(failure.run.termination, Termination::TimedOut(_)) {
        chunk_len = chunk_len.div_ceil(2);
        let mut start = 0;
        while start < failure.test_cases.len() && failure.test_cases.len() > 2 {
            let mut reduced_cases = failure.test_cases.clone();
            reduced_cases.drain(start..reduced_cases.len().min(start + chunk_len));
            if reduced_cases.len() >= 2
                && let Some(smaller) = runner.try_run(problem, &reduced_cases, || false)?
            {
                failure = smaller;
            } else {
                start += chunk_len;
            }
        }
    }
    Ok(Some(failure))
}
