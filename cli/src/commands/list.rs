//! `pots list`: two-pot puzzles, filtered by step count.

use std::io;
use std::ops::RangeInclusive;

use anyhow::Result;
use pots_common::problem::{POJ_3414, amounts};
use pots_lookup::{gcd, solve};

use crate::options::parse_range;
use crate::output::{self, StdoutBuffer};

#[derive(clap::Args)]
pub struct ListArgs {
    /// The largest capacity
    #[arg(long, value_name = "N", default_value_t = POJ_3414.max_capacity)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    max: u64,
    /// Only puzzles of K steps, or of LO to HI steps with both ends included
    #[arg(long, value_name = "K|LO..HI", value_parser = parse_range)]
    steps: Option<RangeInclusive<u128>>,
    /// Only impossible puzzles
    #[arg(long, conflicts_with = "steps")]
    impossible: bool,
}

/// The cost of deriving one amount from its step count, as a multiple of the cost of one query.
const INVERSION_COST: u128 = 8;

pub fn run_list(args: &ListArgs) -> Result<()> {
    if let Some(reason) = args.steps.as_ref().and_then(|steps| explain_empty_range(steps, args.max))
    {
        output::write_stderr_line(format_args!("No puzzles match: {reason}."));
        return Ok(());
    }
    output::with_stdout(|out| {
        let mut writer = ListWriter { out, is_empty: true };
        for a in 1..=args.max {
            for b in 1..=args.max {
                writer.write_pair(args, a, b)?;
            }
        }
        if writer.is_empty {
            output::write_stderr_line(format_args!(
                "No puzzles match with capacities up to {}.",
                args.max
            ));
        }
        Ok(())
    })
}

fn explain_empty_range(steps: &RangeInclusive<u128>, max_capacity: u64) -> Option<&'static str> {
    if !steps.clone().take(3).any(|len| len == 1 || (len > 0 && len % 2 == 0)) {
        Some("an optimal plan has 1 step, or an even number of steps from 2 on")
    } else if *steps.start() > 2 * u128::from(max_capacity) {
        Some("no plan takes more steps than twice the larger capacity, so raise --max")
    } else {
        None
    }
}

struct ListWriter<'a> {
    out: &'a mut StdoutBuffer,
    is_empty: bool,
}

impl ListWriter<'_> {
    /// Writes the matching puzzles with capacities `a` and `b`, in time proportional to their
    /// number.
    fn write_pair(&mut self, args: &ListArgs, a: u64, b: u64) -> io::Result<()> {
        let all_amounts = 1..=a.max(b);
        if let Some(steps) = &args.steps {
            self.write_pair_by_steps(a, b, steps)
        } else if !args.impossible {
            self.write_puzzles(a, b, all_amounts)
        } else if gcd(a, b) > 1 {
            self.write_puzzles(a, b, all_amounts.filter(|&c| solve(a, b, c).is_none()))
        } else {
            Ok(())
        }
    }

    /// Tests every measurable amount, or derives the amounts from `steps`, whichever is cheaper.
    fn write_pair_by_steps(
        &mut self,
        a: u64,
        b: u64,
        steps: &RangeInclusive<u128>,
    ) -> io::Result<()> {
        let is_match = |&c: &u64| solve(a, b, c).is_some_and(|plan| steps.contains(&plan.len()));
        let divisor = gcd(a, b);
        let amount_count = a.max(b) / divisor;
        let max_steps = u128::min(*steps.end(), 2 * u128::from(amount_count));
        let inversion_count = max_steps.saturating_sub(*steps.start()) + 2;
        if u128::from(amount_count) <= INVERSION_COST * inversion_count {
            return self.write_puzzles(
                a,
                b,
                (1..=amount_count).map(|multiple| multiple * divisor).filter(is_match),
            );
        }
        let mut matches: Vec<u64> =
            amounts::list_amounts_near_steps([a, b], steps).filter(is_match).collect();
        matches.sort_unstable();
        matches.dedup();
        self.write_puzzles(a, b, matches.into_iter())
    }

    #[inline(never)] // On its own, its loop keeps everything in registers.
    fn write_puzzles(
        &mut self,
        a: u64,
        b: u64,
        amounts: impl Iterator<Item = u64>,
    ) -> io::Result<()> {
        self.out.write_items(amounts, |line, c| {
            self.is_empty = false;
            for (number, separator) in [(a, b" "), (b, b" "), (c, b"\n")] {
                line.push_number(number);
                line.push_bytes(separator);
            }
        })
    }
}
