//! The queries: [`Search`] and its settings.

use std::fmt;

use crate::limits::{Limits, RuledOut, TooLarge};
use crate::op::Op;
use crate::plan::{Plan, Reached};
use crate::puzzle::Puzzle;
use crate::strategy::{Query, Solver};

/// A search and its settings. By default it is for the fewest steps, within 1 GiB.
///
/// With a tap, the fewest steps need no search over levels in two cases. Two pots are answered by
/// arithmetic, in O(log) time. For any other number, a table of sums of the capacities answers a
/// goal of one amount: [`Goal::Any`](crate::Goal::Any), or a list whose other pots are to be empty
/// or at any level. That table counts towards the memory limit.
pub struct Search<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) is_least_water: bool,
    pub(crate) limits: Limits<'a>,
}

impl<'a> Search<'a> {
    /// Nothing is searched until [`count`](Self::count), [`solve`](Self::solve),
    /// [`plan`](Self::plan), [`hint`](Self::hint) or [`all`](Self::all) is called.
    #[must_use]
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, is_least_water: false, limits: Limits::new(1 << 30) }
    }

    /// If `is_least_water` is true, minimizes the moved volume, including fills and drops, and then
    /// the step count.
    #[must_use]
    pub fn least_water(self, is_least_water: bool) -> Self {
        Self { is_least_water, ..self }
    }

    /// Sets the memory limit, in bytes.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.limits.max_bytes = bytes;
        self
    }

    /// Sets a callback that is called every few milliseconds with the number of states or sums
    /// found.
    #[must_use]
    pub fn on_progress(mut self, progress: impl FnMut(usize, RuledOut) + Send + 'a) -> Self {
        self.limits.progress = Box::new(progress);
        self
    }

    /// Returns the step count of an optimal plan, or `None` if the puzzle is impossible.
    ///
    /// # Errors
    ///
    /// If the puzzle is too large.
    pub fn count(mut self) -> Result<Option<u128>, TooLarge> {
        self.create_solver(self.puzzle).count_steps(&mut self.limits)
    }

    /// Returns an optimal plan, or `None` if the puzzle is impossible. Of several shortest plans,
    /// it returns the one found by a breadth-first search that tries [`Puzzle::ops`] in order.
    ///
    /// Prefer this to [`plan`](Self::plan): a [`Plan`] also has the levels and the text, and takes
    /// constant memory for two pots with a tap.
    ///
    /// # Errors
    ///
    /// If the puzzle is too large.
    pub fn solve(mut self) -> Result<Option<Plan>, TooLarge> {
        self.create_solver(self.puzzle).find_plan(None, &mut self.limits)
    }

    /// Returns the operations of [`solve`](Self::solve) as a `Vec`. Use it if you need a slice, and
    /// the plan is short enough to store.
    ///
    /// # Errors
    ///
    /// If the puzzle is too large, or the list would exceed the memory limit.
    pub fn plan(self) -> Result<Option<Vec<Op>>, TooLarge> {
        let max_op_count = self.limits.max_bytes / size_of::<Op>();
        let Some(plan) = self.solve()? else { return Ok(None) };
        let mut ops = Vec::new();
        if plan.len() > max_op_count as u128 || ops.try_reserve_exact(plan.len() as usize).is_err()
        {
            return Err(TooLarge::Steps(plan.len()));
        }
        ops.extend(plan.ops());
        Ok(Some(ops))
    }

    /// Returns the first operation of the plan that [`solve`](Self::solve) would find from
    /// `levels`. Returns `None` if `levels` meet the goal, cannot reach it, or are not a state of
    /// the puzzle.
    ///
    /// # Errors
    ///
    /// If the puzzle is too large.
    pub fn hint(mut self, levels: &[u64]) -> Result<Option<Op>, TooLarge> {
        let Ok(puzzle) = self.puzzle.starting_at(levels.to_vec()) else { return Ok(None) };
        let plan = self.create_solver(&puzzle).find_plan(None, &mut self.limits)?;
        Ok(plan.and_then(|plan| plan.ops().next()))
    }

    /// Returns every reachable state that meets the goal, sorted by levels.
    ///
    /// # Errors
    ///
    /// If the puzzle is too large.
    pub fn all(mut self) -> Result<Box<dyn Iterator<Item = Reached>>, TooLarge> {
        let query = Query { is_least_water: self.is_least_water, lists_all_states: true };
        Solver::new(self.puzzle, query).list_goal_states(&mut self.limits)
    }

    #[inline]
    pub(crate) fn create_solver<'p>(&self, puzzle: &'p Puzzle) -> Solver<'p> {
        let query = Query { is_least_water: self.is_least_water, lists_all_states: false };
        Solver::new(puzzle, query)
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("puzzle", self.puzzle)
            .field("least_water", &self.is_least_water)
            .field("memory", &self.limits.max_bytes)
            .finish_non_exhaustive()
    }
}
