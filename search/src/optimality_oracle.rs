//! Determines whether a sequence of operations is a prefix of an optimal plan.

#![allow(missing_docs, reason = "only our own checker calls it")]

use crate::limits::{RuledOut, TooLarge};
use crate::op::Op;
use crate::plan::Plan;
use crate::puzzle::Puzzle;
use crate::search::Search;
use crate::strategy::Solver;

/// The cost of a plan. `litres` is 0 unless the objective is the least water.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub litres: u128,
    pub steps: u128,
}

/// Whether some optimal plan starts with a given prefix.
pub enum PrefixStatus {
    /// One does, and it continues with this operation unless the goal is met.
    Optimal(Option<Op>),
    Suboptimal,
    /// The remaining puzzle exceeds the limits.
    Unknown,
}

pub struct OptimalityOracle<'a> {
    search: Search<'a>,
    solver: Solver<'a>,
    /// The reference plan, unless `solver` has a distance table, which then serves every query.
    plan: Option<Plan>,
    optimal_cost: Option<Cost>,
}

impl<'a> OptimalityOracle<'a> {
    /// # Errors
    ///
    /// If the puzzle is too large.
    pub fn new(search: Search<'a>) -> Result<Self, TooLarge> {
        let solver = search.create_solver(search.puzzle);
        let mut oracle = Self { search, solver, plan: None, optimal_cost: None };
        let limits = &mut oracle.search.limits;
        if oracle.solver.has_distance_table() {
            let steps = oracle.solver.count_steps(limits)?;
            oracle.optimal_cost = steps.map(|steps| Cost { litres: 0, steps });
        } else {
            oracle.plan = oracle.solver.find_plan(None, limits)?;
            oracle.optimal_cost = oracle.plan.as_ref().map(|plan| oracle.compute_cost(plan));
        }
        Ok(oracle)
    }

    pub fn puzzle(&self) -> &'a Puzzle {
        self.search.puzzle
    }

    pub fn is_least_water(&self) -> bool {
        self.search.is_least_water
    }

    /// Returns the cost of an optimal plan, or `None` if the puzzle is impossible.
    pub fn optimal_cost(&self) -> Option<Cost> {
        self.optimal_cost
    }

    /// Returns the length of the common prefix of `ops` and the reference plan, if that plan is
    /// stored.
    pub fn count_reference_prefix(&self, ops: &[Op]) -> usize {
        let reference_ops = self.plan.iter().flat_map(Plan::ops);
        reference_ops.zip(ops).take_while(|(expected, op)| expected == *op).count()
    }

    /// Classifies a prefix that ends at `levels` and has the cost `spent`.
    pub fn classify_prefix(&mut self, levels: &[u64], spent: Cost) -> PrefixStatus {
        let Some(optimal_cost) = self.optimal_cost else { return PrefixStatus::Suboptimal };
        let (Some(litres), Some(steps)) = (
            optimal_cost.litres.checked_sub(spent.litres),
            optimal_cost.steps.checked_sub(spent.steps),
        ) else {
            return PrefixStatus::Suboptimal;
        };
        if steps == 0 {
            let is_met = self.puzzle().goal().is_met(levels);
            return if is_met { PrefixStatus::Optimal(None) } else { PrefixStatus::Suboptimal };
        }
        if !self.solver.has_distance_table() {
            return self.classify_by_solving(levels, Cost { litres, steps });
        }
        match self.solver.find_next_op(levels, steps as u64 - 1, &mut self.search.limits) {
            Ok(Some(op)) => PrefixStatus::Optimal(Some(op)),
            Ok(None) => PrefixStatus::Suboptimal,
            Err(_) => PrefixStatus::Unknown,
        }
    }

    /// Solves the puzzle from `levels`, and compares the optimal cost with `remaining`.
    fn classify_by_solving(&mut self, levels: &[u64], remaining: Cost) -> PrefixStatus {
        let Ok(remaining_puzzle) = self.puzzle().starting_at(levels.to_vec()) else {
            return PrefixStatus::Unknown;
        };
        let mut solver = self.search.create_solver(&remaining_puzzle);
        let max_steps = remaining.steps.try_into().ok();
        let is_suboptimal = match solver.find_plan(max_steps, &mut self.search.limits) {
            Ok(Some(plan)) if self.compute_cost(&plan) == remaining => {
                return PrefixStatus::Optimal(plan.ops().next());
            }
            Ok(_) => true,
            Err(TooLarge::Memory(RuledOut::Steps(steps))) => u128::from(steps) >= remaining.steps,
            Err(TooLarge::Memory(RuledOut::Litres(litres))) => litres > remaining.litres,
            Err(_) => false,
        };
        if is_suboptimal { PrefixStatus::Suboptimal } else { PrefixStatus::Unknown }
    }

    fn compute_cost(&self, plan: &Plan) -> Cost {
        let mut litres = 0;
        // Replay only a least-water plan: any other may be too long to iterate.
        if self.is_least_water() {
            litres = plan.puzzle.replay(plan.ops()).map_or(0, |replay| replay.litres);
        }
        Cost { litres, steps: plan.len() }
    }
}
