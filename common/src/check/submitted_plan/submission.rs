//! What a text says, after parsing and replay.

use pots_search::internal::Cost;
use pots_search::{IllegalOp, Op, Puzzle};

use super::report::Reason;
use crate::text::join_items;

pub enum Submission {
    Impossible,
    /// Only the cost of an optimal plan, where that is the whole answer.
    Cost(CostClaim),
    Plan(ReplayedPlan),
}

/// The cost that a text states.
#[derive(Clone, Copy, Default)]
pub struct CostClaim {
    pub steps: Option<u128>,
    pub litres: Option<u128>,
}

/// Legal operations, with their final state and cost.
pub struct ReplayedPlan {
    pub ops: Vec<Op>,
    pub levels: Vec<u64>,
    pub litres: u128,
    pub claim: CostClaim,
    pub state_error: Option<StateError>,
}

/// A state in the text that the rules contradict.
pub enum StateError {
    /// The text claims another state after `step` steps than the operations produce.
    FalseClaim { step: usize, claimed: Vec<u64>, actual: Vec<u64> },
    /// No operation leads from the plan's final state `to` the next state of a trace, which has
    /// `step_count` steps in total.
    IllegalTransition { to: Vec<u64>, step_count: usize },
}

/// The reason why a text cannot be graded, and the byte offset that shows it.
pub struct ParseError {
    pub reason: Reason,
    pub offset: Option<usize>,
    pub message: String,
}

impl ParseError {
    pub fn new(reason: Reason, offset: usize, message: String) -> Self {
        Self { reason, offset: Some(offset), message }
    }
}

impl ReplayedPlan {
    pub fn new(puzzle: &Puzzle) -> Self {
        let levels = puzzle.start().to_vec();
        Self { ops: Vec::new(), levels, litres: 0, claim: CostClaim::default(), state_error: None }
    }

    #[inline]
    pub fn push_op(&mut self, puzzle: &Puzzle, op: Op) -> Result<(), IllegalOp> {
        self.litres += u128::from(puzzle.try_apply(op, &mut self.levels)?);
        self.ops.push(op);
        Ok(())
    }

    /// Returns whether the plan ends at the goal, and contradicts no state in its text.
    pub fn is_solution(&self, puzzle: &Puzzle) -> bool {
        self.state_error.is_none() && puzzle.goal().is_met(&self.levels)
    }

    pub fn get_cost(&self, is_least_water: bool) -> Cost {
        Cost { steps: self.ops.len() as u128, litres: if is_least_water { self.litres } else { 0 } }
    }
}

pub fn format_state(levels: &[u64]) -> String {
    format!("({})", join_items(levels, ", "))
}
