//! The puzzle in the arguments of `pots search`.

use anyhow::{Context, Result, anyhow, bail};
use pots_common::input::list_parser::{self, PuzzleError};
use pots_common::text::join_items;
use pots_search::{Goal, Invalid, List, Puzzle};

use super::SearchArgs;

pub fn parse_puzzle(args: &SearchArgs) -> Result<Puzzle> {
    let capacities = list_parser::parse_amounts(&args.capacities.join(" "))?;
    let start =
        args.from.as_deref().map(list_parser::parse_amounts).transpose().context("--from")?;
    let goal = match &args.to {
        Some(levels) => Goal::Levels(list_parser::parse_levels(levels).context("--to")?),
        None => Goal::Any(args.any.context("give the goal with --any or --to")?),
    };
    list_parser::build_puzzle(capacities, start, goal, args.pour_only).map_err(|error| match &error
    {
        PuzzleError::NoWater { example } => {
            anyhow!(
                "{error}, so --pour-only needs --from, such as --from {}",
                join_items(example, ",")
            )
        }
        PuzzleError::Invalid(Invalid::MissingLevel { list, .. }) => {
            let flag = if *list == List::Start { "--from" } else { "--to" };
            anyhow!("{error}: {flag} takes one level per pot, comma-separated with no spaces")
        }
        PuzzleError::Invalid(_) => error.into(),
    })
}

/// Parses the value of `--any`.
pub fn parse_one_amount(text: &str) -> Result<u64> {
    match list_parser::parse_amounts(text)?[..] {
        [litres] => Ok(litres),
        _ => bail!("expected one amount; --to takes a level for each pot"),
    }
}
