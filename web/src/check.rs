//! The verdict on a program's output, and the quick set to run the program on.

use pots_common::check::judge_output::{self, Rejection};
use pots_common::check::run_result::{FailedRun, Termination};
use pots_common::input::PuzzleReader;
use pots_common::problem::{GOALS, InputFormat, PROBLEMS, Problem, TestCase};
use pots_common::text::{capitalize_first, format_count};
use serde::{Deserialize, Serialize};

use crate::field_error::{Field, FieldError};
use crate::grade;
use crate::output_table::{self, Table};
use crate::run_log::{self, Run};

const RUNS_FOR_OWN_INPUT: &str = "this file has the runs of a quick set, and is not the output \
    for your own input. Choose “The quick set”, or give the output for your input";
const FILE_TOO_LARGE: &str = "the file is too large for the page to check";
const EMPTY_LOG: &str = "the output is empty, so it shows no run. Check that the quick set's file \
    is in the directory where you ran the command, under the same name";

/// The selected items of the two menus.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub struct ProblemSelection {
    problem: String,
    /// Empty for the problem's default goal.
    goal: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub struct Menus {
    problems: Vec<MenuItem>,
    goals: Vec<MenuItem>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub struct MenuItem {
    name: &'static str,
    label: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub struct QuickSet {
    text: String,
    case_count: usize,
    file_name: String,
    /// Whether the shell commands end with one run of all test cases.
    has_run_of_all: bool,
    sh: String,
    powershell: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Verdict {
    Accepted { message: String },
    Rejected { name: String, message: String, advice: Option<Advice>, table: Option<Table> },
}

/// Advice that refers to menu items by their labels.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Advice {
    /// A `goal` of `None` is the problem's default.
    OtherProblem {
        problem: &'static str,
        goal: Option<&'static str>,
    },
    EitherJug {
        goal: Option<&'static str>,
    },
    RunOnceForEach,
    ReadEveryPuzzle,
    /// The shell could not run the program.
    FixCommand,
    /// The output is a plan in a notation that the lenient grader reads.
    CheckAsPlan,
    /// Advice that refers to no control of the page.
    Text {
        text: &'static str,
    },
}

impl ProblemSelection {
    pub fn to_problem(&self) -> Result<Problem, FieldError> {
        let problem = PROBLEMS.into_iter().find(|problem| problem.name == self.problem);
        let problem = problem.ok_or_else(|| Field::Request.to_error("there is no such problem"))?;
        let goal = GOALS.iter().find(|goal| goal.name == self.goal);
        Ok(Problem { goal_kind: goal.map_or(problem.goal_kind, |goal| goal.goal_kind), ..problem })
    }
}

pub fn list_menus() -> Menus {
    Menus {
        problems: PROBLEMS.map(|item| MenuItem { name: item.name, label: item.title }).into(),
        goals: GOALS.map(|item| MenuItem { name: item.name, label: item.description }).into(),
    }
}

pub fn build_quick_set(problem: &Problem) -> QuickSet {
    let cases = problem.build_quick_set();
    let file_name = match problem.get_custom_goal() {
        Some(goal) => format!("quick-{}-{}.txt", problem.name, goal.name),
        None => format!("quick-{}.txt", problem.name),
    };
    QuickSet {
        text: problem.format_input_lines(&cases).join("\n") + "\n",
        case_count: cases.len(),
        has_run_of_all: problem.input_format != InputFormat::OneLine,
        sh: run_log::format_sh_command(problem, &file_name),
        powershell: run_log::format_powershell_command(problem, &file_name),
        file_name,
    }
}

/// `input` is `None` for the quick set. With `is_truncated`, `output` is only the start of a file.
pub fn check_output(
    problem: &Problem,
    input: Option<String>,
    output: &str,
    is_truncated: bool,
) -> Result<Verdict, FieldError> {
    let output = output.trim_start_matches('\u{feff}');
    match (run_log::parse_log(output), input) {
        (Some(runs), None) => check_runs(problem, &runs, is_truncated),
        (Some(_), Some(_)) => Err(Field::Output.to_error(RUNS_FOR_OWN_INPUT)),
        (None, None) if output.trim().is_empty() => Err(Field::Output.to_error(EMPTY_LOG)),
        (None, input) => {
            let input = input.unwrap_or_else(|| build_quick_set(problem).text);
            check_stream(problem, &input, output.as_bytes(), is_truncated)
        }
    }
}

fn check_stream(
    problem: &Problem,
    input: &str,
    output: &[u8],
    is_truncated: bool,
) -> Result<Verdict, FieldError> {
    let test_cases = parse_cases(problem, input)?;
    let message = format!("Correct on {}.", format_count(test_cases.len() as u64, "puzzle"));
    let rejection = judge_output::check_output(problem, test_cases.iter().copied(), output);
    // Only an error before the last line is sure to be in the whole file too.
    let is_before_end = |rejection: &Rejection| {
        let line_count = judge_output::split_output_lines(output).len() as u64;
        rejection.list_cited_lines().iter().all(|&line| line < line_count)
    };
    if is_truncated && !rejection.as_ref().is_some_and(is_before_end) {
        return Err(Field::Output.to_error(FILE_TOO_LARGE));
    }
    let Some(rejection) = rejection else { return Ok(Verdict::Accepted { message }) };
    let is_plan = || {
        rejection.verdict == pots_common::check::Verdict::PresentationError
            && is_readable_plan(&test_cases, output)
    };
    let is_accepted = |other: &Problem| is_accepted_by(other, input, output);
    let advice = judge_output::choose_advice(problem, &rejection, |others| {
        others.into_iter().find(is_accepted)
    });
    Ok(Verdict::Rejected {
        name: capitalize_first(rejection.verdict.as_str()),
        message: capitalize_first(&rejection.to_string()),
        advice: advice.map(to_page_advice).or_else(|| is_plan().then_some(Advice::CheckAsPlan)),
        table: output_table::build_table(problem, Some(&rejection), output),
    })
}

fn is_readable_plan(test_cases: &[TestCase], output: &[u8]) -> bool {
    let [test_case] = test_cases else { return false };
    let Ok(puzzle) = test_case.to_puzzle().try_into() else { return false };
    grade::grade_text(&puzzle, output).is_ok_and(|report| report.step_count > Some(0))
}

/// Judges each run separately, as `pots judge` does, up to the first failure.
fn check_runs(problem: &Problem, runs: &[Run], is_truncated: bool) -> Result<Verdict, FieldError> {
    let quick_set = problem.build_quick_set();
    let expected_runs = run_log::list_expected_runs(problem, &quick_set);
    if runs.len() > expected_runs.len()
        || runs.iter().zip(&expected_runs).any(|(run, expected)| !run.has_input(expected))
    {
        return Err(Field::Output.to_error(
            "the runs in this output are not those of this problem's quick set. Download that set, \
             and run its command",
        ));
    }
    for (index, &test_cases) in expected_runs.iter().enumerate() {
        let (output, termination) = match runs.get(index) {
            Some(Run { output, termination: Some(termination), .. }) => {
                (output, termination.clone())
            }
            Some(Run { output, .. }) if is_truncated => {
                // The judged part may end in any run. Blame this one only if it is most of that part.
                let total_len: usize = runs.iter().map(|run| run.output.len()).sum();
                if output.len() <= total_len / 2 {
                    return Err(Field::Output.to_error(FILE_TOO_LARGE));
                }
                (output, Termination::TooMuchOutput(output.len()))
            }
            run => return Ok(describe_unfinished_run(test_cases, run.is_some())),
        };
        let output = output.as_bytes();
        let rejection = judge_output::check_output(problem, test_cases.iter().copied(), output);
        if rejection.is_some() || termination != Termination::Success {
            let rejection = rejection.as_ref();
            let run =
                FailedRun { test_cases, termination, output, rejection, is_first_run: index == 0 };
            let is_accepted = |other: &Problem| accepts_each_run(other, problem, &quick_set, runs);
            return Ok(describe_failed_run(problem, &run, is_accepted));
        }
    }
    let suffix =
        if expected_runs.len() > quick_set.len() { ", and on all of them in one run" } else { "" };
    let message = format!("Correct on {} puzzles, each in its own run{suffix}.", quick_set.len());
    Ok(Verdict::Accepted { message })
}

fn describe_unfinished_run(test_cases: &[TestCase], has_started: bool) -> Verdict {
    let position = if has_started { "inside" } else { "before" };
    let subject = match test_cases {
        [test_case] => test_case.to_string(),
        test_cases => format!("all {} puzzles", test_cases.len()),
    };
    Verdict::Rejected {
        name: "Unfinished".to_owned(),
        message: format!("The output stops {position} the run on {subject}."),
        advice: has_started.then_some(Advice::Text {
            text: "If you pressed Ctrl-C because the command hung, look at why the program does \
             not end on this input.",
        }),
        table: None,
    }
}

/// `is_accepted` returns whether another problem accepts the same runs.
fn describe_failed_run(
    problem: &Problem,
    run: &FailedRun,
    is_accepted: impl Fn(&Problem) -> bool,
) -> Verdict {
    let advise_on_output = |rejection: &Rejection| {
        let find_accepting = |others: Vec<_>| others.into_iter().find(is_accepted);
        judge_output::choose_advice(problem, rejection, find_accepting).map(to_page_advice)
    };
    let advice = match (&run.termination, run.get_hint()) {
        (Termination::NotStarted, _) => Some(Advice::FixCommand),
        (_, Some(text)) => Some(Advice::Text { text }),
        (Termination::ShellStatus(_), None) => Some(Advice::Text {
            text: "Look for an error message in the terminal where you ran the command.",
        }),
        (_, None) => run.get_output_error().and_then(advise_on_output),
    };
    let mut sentences = vec![format!("Failed on {}.", run.format_subject())];
    sentences.extend(run.format_sentences());
    Verdict::Rejected {
        name: capitalize_first(&run.format_verdict()),
        message: sentences.join(" "),
        advice,
        table: output_table::build_table(problem, run.get_output_error(), run.output),
    }
}

/// Returns whether `other` accepts each finished single-case run, on the input of that run.
fn accepts_each_run(
    other: &Problem,
    problem: &Problem,
    quick_set: &[TestCase],
    runs: &[Run],
) -> bool {
    let mut finished = quick_set.iter().zip(runs).filter(|(_, run)| run.termination.is_some());
    finished.all(|(&test_case, run)| {
        is_accepted_by(
            other,
            &problem.format_input_lines(&[test_case]).join("\n"),
            run.output.as_bytes(),
        )
    })
}

fn is_accepted_by(problem: &Problem, input: &str, output: &[u8]) -> bool {
    parse_cases(problem, input)
        .is_ok_and(|test_cases| judge_output::check_output(problem, test_cases, output).is_none())
}

fn parse_cases(problem: &Problem, input: &str) -> Result<Vec<TestCase>, FieldError> {
    let to_field_error = |error| Field::Input.to_error(error);
    let mut test_cases = Vec::new();
    for batch in
        PuzzleReader::new(input.as_bytes(), problem.to_input_options()).map_err(to_field_error)?
    {
        test_cases.extend(problem.goal_kind.parse_cases(&batch.map_err(to_field_error)?));
    }
    if test_cases.is_empty() {
        return Err(Field::Input.to_error("there is no puzzle here"));
    }
    Ok(test_cases)
}

fn to_page_advice(advice: judge_output::Advice) -> Advice {
    let goal = |other: Problem| other.get_custom_goal().map(|goal| goal.description);
    match advice {
        judge_output::Advice::OtherProblem(other) => {
            Advice::OtherProblem { problem: other.title, goal: goal(other) }
        }
        judge_output::Advice::EitherJug(other) => Advice::EitherJug { goal: goal(other) },
        judge_output::Advice::RunOnceForEach => Advice::RunOnceForEach,
        judge_output::Advice::ReadEveryPuzzle => Advice::ReadEveryPuzzle,
    }
}
