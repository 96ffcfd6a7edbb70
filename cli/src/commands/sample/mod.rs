//! `pots sample`: a seeded data set of puzzles with their reference plans.

mod sampler;

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use clap::value_parser;

use crate::options::parse_range;
use crate::output;
use crate::output::progress::Progress;
use crate::output::record::{Record, write_json_line};
use crate::solver::Solver;

const MAX_POTS: u128 = pots_search::Puzzle::MAX_POTS as u128;
/// The memory limit for one puzzle, which keeps the time for one candidate well below a second.
const MEMORY_MIB: u32 = 32;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("difficulty").args(["steps", "impossible"]).required(true)))]
pub struct SampleArgs {
    /// The number of puzzles, at most 1,000,000
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000))]
    size: u64,
    /// The number of pots, or a range that includes both ends
    #[arg(long, value_name = "K|LO..HI", default_value = "3", value_parser = parse_range)]
    pots: RangeInclusive<u128>,
    /// The largest capacity
    #[arg(long, value_name = "CAPACITY", default_value = "30")]
    max: u64,
    /// The optimal step count, or a range over which the puzzles are spread evenly
    #[arg(long, value_name = "K|LO..HI", value_parser = parse_range)]
    steps: Option<RangeInclusive<u128>>,
    /// Draw only impossible puzzles
    #[arg(long)]
    impossible: bool,
    /// Allow no FILL and no DROP, and start with the largest pot full
    #[arg(long)]
    pour_only: bool,
    /// The same seed and options give the same output
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// Print only the step count of each puzzle, and not its plan
    #[arg(long)]
    count: bool,
}

pub fn run_sample(args: &SampleArgs) -> Result<()> {
    let (min_pots, max_pots) = args.pots.clone().into_inner();
    ensure!(min_pots >= 1 && max_pots <= MAX_POTS, "--pots must be between 1 and {MAX_POTS}");
    ensure!(
        max_pots <= args.max.into(),
        "{max_pots} pots with different capacities need --max {max_pots} or more"
    );
    let progress = &Progress::start();
    let solver = Solver {
        memory_mib: MEMORY_MIB,
        is_least_water: false,
        is_count_only: args.count,
        progress,
    };
    let puzzles = sampler::draw_puzzles(args, solver);
    progress.clear();
    let puzzles = puzzles?;
    output::with_stdout(|out| {
        for (id, puzzle) in (1_u64..).zip(&puzzles) {
            let id = serde_json::value::to_raw_value(&id)?;
            let solution = solver.solve_within_step_limit(puzzle)?;
            let fields = &[("id".to_owned(), &*id)];
            write_json_line(
                out,
                &Record { fields, puzzle, solver, solution: solution.as_ref(), grade: None },
            )?;
        }
        Ok(())
    })
}
