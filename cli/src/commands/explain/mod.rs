//! `pots explain`: the steps of a plan and why it is optimal, or every amount that two pots
//! measure.

mod amount_table;

use std::io::Write;

use anyhow::{Result, ensure};
use pots_common::explain::{reason, svg};
use pots_common::problem::GoalKind;

use crate::options::{GoalKindArgs, format_goal_flag};
use crate::output::step_table;
use crate::output::text_table::{RowLimit, wrap_text};
use crate::{input, output};

#[derive(clap::Args)]
pub struct ExplainArgs {
    /// The capacities and the amount to measure; with only A and B, every amount is shown
    #[arg(value_name = "A B C", required = true, allow_negative_numbers = true)]
    numbers: Vec<String>,
    #[command(flatten)]
    goal_kind: GoalKindArgs,
    /// Show every row of a long table, not just the first and last
    #[arg(long)]
    all: bool,
    /// Print a picture of the search and the steps, as SVG
    #[arg(long, conflicts_with = "all")]
    svg: bool,
}

pub fn run_explain(args: &ExplainArgs) -> Result<()> {
    let goal_kind = args.goal_kind.to_goal_kind().unwrap_or(GoalKind::Either);
    let palette = output::select_palette();
    let row_limit =
        if args.all { RowLimit::All } else { RowLimit::Elided { full_output_flag: Some("--all") } };
    let line = args.numbers.join(" ");
    if let Ok(&[a, b]) = pots_common::input::parse_puzzle_line(&line, 2).as_deref() {
        let flag = if args.svg { "--svg ".to_owned() } else { format_goal_flag(goal_kind) };
        ensure!(flag.is_empty(), "{flag}needs A, B and C, found only the two capacities");
        return output::with_stdout(|out| {
            Ok(amount_table::write_amount_table(out, [a, b], &palette, row_limit)?)
        });
    }
    let numbers = input::parse_arguments(&args.numbers, goal_kind)?;
    let test_case = goal_kind.parse_case(&numbers);
    if args.svg {
        let picture = svg::draw_picture(test_case, svg::Layout::Wide)?;
        return output::with_stdout(|out| Ok(out.write_all(picture.svg.as_bytes())?));
    }
    output::with_stdout(|out| {
        palette.write_title(out, &reason::format_case_title(test_case))?;
        if let Some(plan) = test_case.solve().filter(|plan| !plan.is_empty()) {
            step_table::write_case_steps(out, test_case, plan, &palette, row_limit)?;
        }
        Ok(writeln!(out, "{}", wrap_text(&reason::explain_case(test_case)))?)
    })
}
