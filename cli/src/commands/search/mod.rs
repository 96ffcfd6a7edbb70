//! `pots search`: any number of pots, from any levels.

mod batch;
mod check;
mod puzzle_args;
mod record_parser;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValue, TypedValueParser};
use pots_common::check::submitted_plan::{GradingOptions, PotNaming};
use pots_common::explain::reason;
use pots_search::{Plan, Puzzle, Reached};
use serde::Serialize;

use crate::options::create_choice_parser;
use crate::output::progress::Progress;
use crate::output::record::{Record, write_json_line};
use crate::output::text_table::{RowLimit, wrap_text};
use crate::output::{self, MAX_STEPS, StdoutBuffer, step_table};
use crate::solver::{Solution, Solver};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("goal").args(["any", "to", "input"]).required(true)))]
#[command(group(clap::ArgGroup::new("grading").args(["check", "input"])))]
pub struct SearchArgs {
    /// The capacity of each pot, in litres
    #[arg(
        value_name = "CAPACITY",
        required_unless_present = "input",
        allow_negative_numbers = true
    )]
    capacities: Vec<String>,
    /// The goal: some pot holds C
    #[arg(long, value_name = "C", value_parser = puzzle_args::parse_one_amount, allow_negative_numbers = true)]
    any: Option<u64>,
    /// The goal: a level for each pot, comma-separated; _ is any level
    #[arg(long, value_name = "LEVELS")]
    to: Option<String>,
    /// The start levels, comma-separated [default: all empty]
    #[arg(long, value_name = "LEVELS")]
    from: Option<String>,
    /// Allow no FILL and no DROP; needs --from
    #[arg(long)]
    pour_only: bool,
    /// Minimize the litres moved, and print them after the step count
    #[arg(long)]
    least_water: bool,
    /// Print only the step count
    #[arg(long, conflicts_with = "all")]
    count: bool,
    /// Print one JSON object per line, with the levels after each step
    #[arg(long)]
    json: bool,
    /// Show the steps with their levels, or why the puzzle is impossible
    #[arg(long, conflicts_with_all = ["count", "json", "all"])]
    explain: bool,
    /// List every reachable state that meets the goal, with its step count
    #[arg(long)]
    all: bool,
    /// Grade the plan in FILE, or each file in a directory; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["explain", "all"])]
    check: Option<PathBuf>,
    /// Solve each JSON Lines record in FILE, or grade its "answer"; - is standard input
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["capacities", "from", "pour_only", "explain", "all"])]
    input: Option<PathBuf>,
    /// What a bare number, as in "fill 3", means in a graded plan [default: infer it]
    #[arg(long, value_name = "NAMING", requires = "grading", value_parser = create_naming_parser())]
    pot_names: Option<PotNaming>,
    /// The memory limit
    #[arg(long, value_name = "MIB", default_value = "1024")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

impl SearchArgs {
    fn to_grading_options(&self) -> GradingOptions {
        GradingOptions { is_cost_only: self.count, naming: self.pot_names }
    }
}

fn create_naming_parser() -> impl TypedValueParser<Value = PotNaming> {
    create_choice_parser(PotNaming::ALL, |naming| {
        PossibleValue::new(naming.as_str()).help(naming.get_description())
    })
}

pub fn run_search(args: &SearchArgs) -> Result<ExitCode> {
    let progress = &Progress::start();
    let solver = Solver {
        memory_mib: args.memory,
        is_least_water: args.least_water,
        is_count_only: args.count,
        progress,
    };
    if let Some(path) = &args.check {
        return Ok(check::run_grading(args, solver, path).to_testlib_exit_code().into());
    }
    match &args.input {
        Some(path) => batch::run_batch(args, solver, path)?,
        None if args.all => print_all(args, solver, &puzzle_args::parse_puzzle(args)?)?,
        None => print_solution(args, solver, &puzzle_args::parse_puzzle(args)?)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn print_solution(args: &SearchArgs, solver: Solver, puzzle: &Puzzle) -> Result<()> {
    let solution =
        if args.explain { solver.solve(puzzle) } else { solver.solve_within_step_limit(puzzle) };
    solver.progress.clear();
    let solution = solution?;
    let solution = solution.as_ref();
    output::with_stdout(|out| {
        if args.explain {
            write_explanation(out, puzzle, solution)?;
        } else if args.json {
            write_json_line(out, &Record { fields: &[], puzzle, solver, solution, grade: None })?;
        } else {
            write_solution(out, solution)?;
        }
        Ok(())
    })
}

fn write_solution(out: &mut StdoutBuffer, solution: Option<&Solution>) -> io::Result<()> {
    match solution {
        None => writeln!(out, "impossible"),
        Some(Solution { step_count, litres: Some(litres), plan }) => {
            writeln!(out, "{step_count} {litres}")?;
            plan.iter().flat_map(Plan::ops).try_for_each(|op| writeln!(out, "{op}"))
        }
        Some(Solution { plan: Some(plan), .. }) => writeln!(out, "{plan}"),
        Some(Solution { step_count, .. }) => writeln!(out, "{step_count}"),
    }
}

fn write_explanation(
    out: &mut StdoutBuffer,
    puzzle: &Puzzle,
    solution: Option<&Solution>,
) -> io::Result<()> {
    let plan = solution.and_then(|solution| solution.plan.as_ref());
    let litres = solution.and_then(|solution| solution.litres);
    let palette = output::select_palette();
    palette.write_title(out, &reason::format_puzzle_title(puzzle, plan.map(Plan::len), litres))?;
    match plan {
        None => writeln!(out, "{}", wrap_text(&reason::explain_impossible_puzzle(puzzle))),
        Some(plan) if plan.is_empty() => writeln!(out, "{}", reason::EMPTY_PLAN_REASON),
        Some(plan) => {
            let row_limit = RowLimit::Elided {
                full_output_flag: (plan.len() <= MAX_STEPS).then_some("--json"),
            };
            step_table::write_puzzle_steps(out, puzzle, plan, &palette, row_limit)
        }
    }
}

#[derive(Serialize)]
struct StateRecord {
    levels: Vec<u64>,
    count: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    litres: Option<u128>,
}

fn print_all(args: &SearchArgs, solver: Solver, puzzle: &Puzzle) -> Result<()> {
    let states = solver.create_search(puzzle).all();
    solver.progress.clear();
    let states = states.map_err(|error| solver.describe_error(error))?;
    output::with_stdout(|out| {
        for reached in states {
            if args.json {
                let Reached { levels, steps: count, litres } = reached;
                write_json_line(out, &StateRecord { levels, count, litres })?;
            } else {
                write_state(out, &reached)?;
            }
        }
        Ok(())
    })
}

/// 128 levels of 20 digits still fit one item of the buffer.
fn write_state(out: &mut StdoutBuffer, reached: &Reached) -> io::Result<()> {
    out.write_item(|line| {
        for (pot, &level) in reached.levels.iter().enumerate() {
            if pot > 0 {
                line.push_bytes(b",");
            }
            line.push_number(level);
        }
        for number in [reached.steps].into_iter().chain(reached.litres) {
            line.push_bytes(b" ");
            line.push_number(number);
        }
        line.push_bytes(b"\n");
    })
}
