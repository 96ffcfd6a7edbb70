//! Stratified rejection sampling. It draws only `u64` values, which are equal on every platform.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use fastrand::Rng;
use pots_common::text::format_count;
use pots_search::{Goal, Puzzle, RuledOut, TooLarge};

use super::SampleArgs;
use crate::solver::Solver;

/// Sampling fails if an incomplete stratum gains no puzzle for this long. The clock decides only
/// whether sampling fails, and never which puzzles are drawn.
const TIMEOUT: Duration = Duration::from_millis(900);
/// After this many consecutive candidates whose capacities have reached their limit in a stratum,
/// that limit doubles.
const MAX_REPEATED_CANDIDATES: u32 = 64;

/// The puzzles of one step count.
struct Stratum {
    size: usize,
    puzzles: Vec<Puzzle>,
    /// The goal amounts used with each sorted list of capacities, and the limit on their number.
    amounts: HashMap<Vec<u64>, HashSet<u64>>,
    max_per_capacities: usize,
    repeated_count: u32,
    last_gain: Instant,
}

/// Returns the puzzles in order of step count.
pub fn draw_puzzles(args: &SampleArgs, solver: Solver) -> Result<Vec<Puzzle>> {
    let mut incomplete = create_strata(args);
    let mut complete = BTreeMap::new();
    let mut rng = Rng::with_seed(args.seed);
    let mut next_timeout_check = Instant::now();
    while let Some((&max_steps, _)) = incomplete.last_key_value() {
        let (puzzle, amount) = draw_candidate(args, &mut rng)?;
        let step_count = match solver.create_search(&puzzle).count() {
            Ok(step_count) => Some(step_count),
            Err(TooLarge::Memory(RuledOut::Steps(steps)))
                if max_steps.is_some_and(|max| max <= steps.into()) =>
            {
                None
            }
            Err(_) => bail!(
                "a puzzle with the capacities {:?} is too large to solve: lower --max or --pots",
                puzzle.capacities()
            ),
        };
        if let Some(step_count) = step_count
            && let Some(stratum) = incomplete.get_mut(&step_count)
        {
            stratum.offer_puzzle(puzzle, amount);
            if stratum.puzzles.len() == stratum.size {
                complete.extend(incomplete.remove_entry(&step_count));
            }
        }
        if Instant::now() > next_timeout_check {
            next_timeout_check = Instant::now() + TIMEOUT / 20;
            check_timeout(&incomplete)?;
            let missing: usize =
                incomplete.values().map(|stratum| stratum.size - stratum.puzzles.len()).sum();
            solver.progress.show(format_args!("{missing} of {} puzzles left to find", args.size));
        }
    }
    Ok(complete.into_values().flat_map(|stratum| stratum.puzzles).collect())
}

/// Returns the strata by step count, where `None` is the impossible puzzles.
fn create_strata(args: &SampleArgs) -> BTreeMap<Option<u128>, Stratum> {
    let mut strata = BTreeMap::new();
    let size = u128::from(args.size);
    for index in 0..size {
        let step_count = args.steps.as_ref().map(|steps| {
            let stratum_count = (steps.end() - steps.start()).min(u64::MAX.into()) + 1;
            steps.start() + index * stratum_count / size
        });
        strata.entry(step_count).or_insert_with(Stratum::new).size += 1;
    }
    strata
}

/// Returns a puzzle and its goal amount.
fn draw_candidate(args: &SampleArgs, rng: &mut Rng) -> Result<(Puzzle, u64)> {
    let pot_count = rng.u64(*args.pots.start() as u64..=*args.pots.end() as u64) as usize;
    let mut capacities = Vec::with_capacity(pot_count);
    while capacities.len() < pot_count {
        let capacity = rng.u64(1..=args.max);
        if !capacities.contains(&capacity) {
            capacities.push(capacity);
        }
    }
    let largest = capacities.iter().copied().max().unwrap_or(1);
    let start = capacities
        .iter()
        .map(|&capacity| if args.pour_only && capacity == largest { largest } else { 0 })
        .collect();
    let amount = rng.u64(1..=largest);
    Ok((Puzzle::new(capacities, start, Goal::Any(amount))?.pour_only(args.pour_only), amount))
}

fn check_timeout(incomplete: &BTreeMap<Option<u128>, Stratum>) -> Result<()> {
    let is_stalled = |(_, stratum): &(_, &Stratum)| stratum.last_gain.elapsed() > TIMEOUT;
    let Some((step_count, stratum)) = incomplete.iter().find(is_stalled) else { return Ok(()) };
    let kind = step_count.map_or("no solution".to_owned(), |steps| format_count(steps, "step"));
    bail!(
        "expected to find {1} with {kind}, found {0}: such puzzles are rare or do not exist with \
         these options",
        stratum.puzzles.len(),
        format_count(stratum.size as u64, "puzzle")
    )
}

impl Stratum {
    fn new() -> Self {
        Self {
            size: 0,
            puzzles: Vec::new(),
            amounts: HashMap::new(),
            max_per_capacities: 1,
            repeated_count: 0,
            last_gain: Instant::now(),
        }
    }

    /// Adds `puzzle`, unless it is a duplicate or its capacities have reached their limit.
    fn offer_puzzle(&mut self, puzzle: Puzzle, amount: u64) {
        let mut capacities = puzzle.capacities().to_vec();
        capacities.sort_unstable();
        let amounts = self.amounts.entry(capacities).or_default();
        if amounts.contains(&amount) {
            return;
        }
        if amounts.len() < self.max_per_capacities {
            amounts.insert(amount);
            self.puzzles.push(puzzle);
            self.repeated_count = 0;
            self.last_gain = Instant::now();
        } else if self.repeated_count == MAX_REPEATED_CANDIDATES {
            self.max_per_capacities *= 2;
            self.repeated_count = 0;
        } else {
            self.repeated_count += 1;
        }
    }
}
