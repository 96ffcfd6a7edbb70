//! The algorithms, and the choice between them.

mod pot_map;
mod state_search;
mod sums;
mod two_pots;

use std::borrow::Cow;

use crate::limits::{Limits, TooLarge};
use crate::op::Op;
use crate::plan::{Plan, Reached};
use crate::puzzle::Puzzle;
pub use pot_map::PotMap;
use state_search::StateSpace;
pub use state_search::compute_lower_bound;
use sums::SumSolver;
use two_pots::TwoPotSolver;

/// What a query asks for.
#[derive(Clone, Copy)]
pub struct Query {
    pub is_least_water: bool,
    /// Every goal state, instead of the nearest one.
    pub lists_all_states: bool,
}

#[allow(clippy::large_enum_variant, reason = "a query creates one value, and does not move it")]
enum Strategy {
    EmptyPlan,
    TwoPots(TwoPotSolver),
    Infeasible,
    Sums(SumSolver),
    StateSearch(StateSpace),
}

/// Selects the cheapest algorithm that can answer `query`. Every algorithm finds the same plan.
///
/// 1. A start state that meets the goal needs no step.
/// 2. Two pots with a tap have a closed form for the step count, in O(log) time.
/// 3. An obstacle proves a puzzle impossible, where a search would have to visit every state.
/// 4. One amount with a tap needs only a table of sums, whose size is linear in the capacities.
/// 5. Everything else needs a search over the states: BFS, or Dijkstra for the least water.
#[inline]
fn select_strategy(puzzle: &Puzzle, query: Query) -> Strategy {
    if !query.lists_all_states && puzzle.goal().is_met(puzzle.start()) {
        Strategy::EmptyPlan
    } else if !query.is_least_water
        && let Some(solver) = TwoPotSolver::new(puzzle)
    {
        Strategy::TwoPots(solver)
    } else if puzzle.obstacle().is_some() {
        Strategy::Infeasible
    } else if !query.is_least_water
        && !query.lists_all_states
        && let Some(solver) = SumSolver::new(puzzle)
    {
        Strategy::Sums(solver)
    } else {
        Strategy::StateSearch(StateSpace::new(puzzle))
    }
}

/// The strategy for one query. Its results refer to the pots of the original puzzle.
pub struct Solver<'a> {
    original: &'a Puzzle,
    /// `original` without its pots of capacity 0.
    puzzle: Cow<'a, Puzzle>,
    pot_map: Option<PotMap>,
    is_least_water: bool,
    strategy: Strategy,
}

impl<'a> Solver<'a> {
    #[inline]
    pub fn new(original: &'a Puzzle, query: Query) -> Self {
        let (puzzle, pot_map) = match PotMap::reduce_puzzle(original) {
            Some((reduced, pot_map)) => (Cow::Owned(reduced), Some(pot_map)),
            None => (Cow::Borrowed(original), None),
        };
        let strategy = select_strategy(&puzzle, query);
        Self { original, puzzle, pot_map, is_least_water: query.is_least_water, strategy }
    }

    #[inline]
    pub fn count_steps(&mut self, limits: &mut Limits) -> Result<Option<u128>, TooLarge> {
        Ok(match &mut self.strategy {
            Strategy::TwoPots(solver) => solver.count_steps(),
            Strategy::Sums(solver) => solver.count_steps(limits)?.map(u128::from),
            _ => self.find_plan(None, limits)?.map(|plan| plan.len()),
        })
    }

    /// Returns the reference plan. It may return `None` if that has over `max_steps` steps.
    pub fn find_plan(
        &mut self,
        max_steps: Option<u64>,
        limits: &mut Limits,
    ) -> Result<Option<Plan>, TooLarge> {
        let to_plan = |ops| Plan::from_ops(&self.puzzle, ops);
        let plan = match &mut self.strategy {
            Strategy::EmptyPlan => Some(to_plan(Vec::new())),
            Strategy::TwoPots(solver) => solver.find_plan(&self.puzzle),
            Strategy::Infeasible => None,
            Strategy::Sums(solver) => solver.find_plan(limits)?.map(to_plan),
            Strategy::StateSearch(space) if self.is_least_water => {
                state_search::find_least_water_plan(space, limits)?.map(to_plan)
            }
            Strategy::StateSearch(space) => {
                state_search::find_shortest_plan(space, max_steps, limits)?.map(to_plan)
            }
        };
        let Some(map) = &self.pot_map else { return Ok(plan) };
        Ok(plan.map(|plan| plan.restore_pots(self.original, map)))
    }

    pub fn list_goal_states(
        self,
        limits: &mut Limits,
    ) -> Result<Box<dyn Iterator<Item = Reached>>, TooLarge> {
        let states: Box<dyn Iterator<Item = Reached>> = match self.strategy {
            Strategy::TwoPots(solver) => {
                let to_reached =
                    |(levels, steps)| Reached { levels: Vec::from(levels), steps, litres: None };
                Box::new(solver.iter_goal_states().map(to_reached))
            }
            Strategy::StateSearch(space) => {
                state_search::list_goal_states(space, self.is_least_water, limits)?
            }
            _ => Box::new(std::iter::empty()),
        };
        let Some(map) = self.pot_map else { return Ok(states) };
        let restore_state =
            move |state: Reached| Reached { levels: map.restore_levels(&state.levels), ..state };
        Ok(Box::new(states.map(restore_state)))
    }

    /// Whether [`Self::find_next_op`] can answer for any state.
    pub fn has_distance_table(&self) -> bool {
        matches!(self.strategy, Strategy::Sums(_))
    }

    /// Returns the first operation from `levels` after which the goal is within `remaining_steps`.
    /// Requires a distance table, which [`Self::count_steps`] builds.
    pub fn find_next_op(
        &mut self,
        levels: &[u64],
        remaining_steps: u64,
        limits: &mut Limits,
    ) -> Result<Option<Op>, TooLarge> {
        let Strategy::Sums(solver) = &mut self.strategy else { return Ok(None) };
        let Some(map) = &self.pot_map else {
            return solver.find_next_op(levels, remaining_steps, limits);
        };
        let op = solver.find_next_op(&map.reduce_list(levels), remaining_steps, limits)?;
        Ok(op.map(|op| map.restore_op(op)))
    }
}
