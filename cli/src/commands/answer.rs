//! The default command: solves puzzles from the arguments, a file or standard input.

use std::path::PathBuf;

use anyhow::Result;
use pots_common::problem::{GoalKind, Problem};

use crate::options::{GoalKindArgs, ProblemArg};
use crate::output::printer::{PrintOptions, Printer};
use crate::{input, output};

#[derive(clap::Args)]
#[command(mut_arg("problem", |arg| arg.conflicts_with("first")))]
pub struct AnswerArgs {
    /// The capacities of pot 1 and pot 2, and the amount to measure
    #[arg(value_name = "A B C", allow_negative_numbers = true)]
    pub puzzle: Vec<String>,
    /// Read the puzzles from this file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "puzzle")]
    input: Option<PathBuf>,
    /// Print only the step count
    #[arg(long)]
    count: bool,
    /// Print one JSON object per line, with the levels after each step
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    goal_kind: GoalKindArgs,
    #[command(flatten)]
    problem: ProblemArg,
    /// Print a plan even if it has over 100,000,000 steps
    #[arg(long)]
    no_limit: bool,
}

pub fn run_answer(args: &AnswerArgs) -> Result<()> {
    let problem = args.problem.to_problem(args.goal_kind.to_goal_kind());
    let options = PrintOptions { count: args.count, json: args.json, no_limit: args.no_limit };
    let printer = Printer::new(&problem, options);
    if !args.puzzle.is_empty() {
        let numbers = input::parse_arguments(&args.puzzle, problem.goal_kind)?;
        return output::with_stdout(|out| printer.print_batch(out, &numbers, None));
    }
    let path = args.input.as_deref().unwrap_or("-".as_ref());
    if input::is_interactive(path) {
        print_prompt(&problem);
    }
    let batches = input::read_batches(path, &problem)?;
    let solve_first_half = printer.create_first_half_solver();
    output::with_stdout(|out| {
        input::read_ahead(batches, solve_first_half, |numbers, half| {
            printer.print_batch(out, numbers, half)
        })
    })
}

fn print_prompt(problem: &Problem) {
    let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
    let example = if problem.to_input_options().has_count {
        "their count, then A B C for each"
    } else if problem.goal_kind == GoalKind::Both {
        "A B C D, such as 3 5 0 4"
    } else {
        "A B C, such as 3 5 4"
    };
    output::write_stderr_line(format_args!(
        "Waiting for puzzles: type {example}. {end} ends. See also --help."
    ));
}
