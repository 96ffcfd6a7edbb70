//! Runs `pots-search` within a memory limit, for the commands that take any number of pots.

use anyhow::{Result, anyhow, ensure};
use pots_common::check::submitted_plan::Grader;
use pots_search::{Plan, Puzzle, Search, TooLarge};

use crate::output::MAX_STEPS;
use crate::output::progress::Progress;

/// The memory that the process uses before the search, rounded up.
const BASELINE_BYTES: usize = 8 << 20;

#[derive(Clone, Copy)]
pub struct Solver<'a> {
    pub memory_mib: u32,
    pub is_least_water: bool,
    /// Only the cost is needed, so the plan is not reconstructed.
    pub is_count_only: bool,
    pub progress: &'a Progress,
}

/// The result for a solvable puzzle.
pub struct Solution {
    pub step_count: u128,
    /// The litres moved, if the objective is the least water.
    pub litres: Option<u128>,
    pub plan: Option<Plan>,
}

impl Solution {
    pub fn from_grader(grader: &Grader) -> Option<Self> {
        grader.get_optimal_cost().map(|(step_count, litres)| Self {
            step_count,
            litres,
            plan: None,
        })
    }
}

impl<'a> Solver<'a> {
    pub fn create_search(self, puzzle: &'a Puzzle) -> Search<'a> {
        let limit = usize::try_from(u64::from(self.memory_mib) << 20).unwrap_or(usize::MAX);
        Search::new(puzzle)
            .least_water(self.is_least_water)
            .memory(limit - BASELINE_BYTES.min(limit / 2))
            .on_progress(move |_, ruled_out| {
                self.progress.show(format_args!("ruled out {ruled_out}"))
            })
    }

    /// Returns `None` if `puzzle` is impossible.
    pub fn solve(self, puzzle: &Puzzle) -> Result<Option<Solution>> {
        let search = self.create_search(puzzle);
        if self.is_count_only && !self.is_least_water {
            let step_count = search.count().map_err(|error| self.describe_error(error))?;
            return Ok(step_count.map(|step_count| Solution {
                step_count,
                litres: None,
                plan: None,
            }));
        }
        let Some(plan) = search.solve().map_err(|error| self.describe_error(error))? else {
            return Ok(None);
        };
        let litres =
            if self.is_least_water { Some(puzzle.replay(plan.ops())?.litres) } else { None };
        Ok(Some(Solution {
            step_count: plan.len(),
            litres,
            plan: (!self.is_count_only).then_some(plan),
        }))
    }

    /// Like [`Self::solve`], but fails if the plan is too long to print.
    pub fn solve_within_step_limit(self, puzzle: &Puzzle) -> Result<Option<Solution>> {
        let solution = self.solve(puzzle)?;
        if let Some(Solution { step_count, plan: Some(_), .. }) = solution {
            ensure!(
                step_count <= MAX_STEPS,
                "the plan has {step_count} steps, and the limit is {MAX_STEPS}: --count prints \
                 only its step count"
            );
        }
        Ok(solution)
    }

    pub fn describe_error(self, error: TooLarge) -> anyhow::Error {
        let mib = self.memory_mib;
        match error {
            TooLarge::Memory(ruled_out) => anyhow!(
                "the search needs more than {mib} MiB. It has ruled out {ruled_out}. --memory \
                 raises the limit"
            ),
            TooLarge::Allocation(ruled_out) => anyhow!(
                "memory allocation failed below the {mib} MiB that --memory allows. The search has \
                 ruled out {ruled_out}"
            ),
            _ => error.into(),
        }
    }
}
