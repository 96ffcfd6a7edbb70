//! Skips the operations that cannot continue an optimal plan, to save lookups during
//! reconstruction.

use crate::op::Op;
use crate::puzzle::Puzzle;

pub struct OpPruner {
    step_count: usize,
    levels: Vec<u64>,
    /// The levels after the most recently tried operation.
    trial_levels: Vec<u64>,
    /// In tie-breaking order.
    candidates: Vec<Candidate>,
}

struct Candidate {
    op: Op,
    /// No optimal plan continues with `op`. This remains true until a step uses one of its pots,
    /// because operations on disjoint pots commute.
    is_ruled_out: bool,
}

impl OpPruner {
    pub fn new(puzzle: &Puzzle, levels: Vec<u64>) -> Self {
        let candidates =
            puzzle.ops().into_iter().map(|op| Candidate { op, is_ruled_out: false }).collect();
        Self { step_count: 0, trial_levels: levels.clone(), levels, candidates }
    }

    pub fn count_candidates(&self) -> usize {
        self.candidates.len()
    }

    /// Returns the operation at `op_index` and the levels after it, unless it is pruned. It is
    /// marked as ruled out unless it is then committed.
    #[inline]
    pub fn try_op(&mut self, puzzle: &Puzzle, op_index: usize) -> Option<(Op, &[u64])> {
        let Candidate { op, is_ruled_out } = &mut self.candidates[op_index];
        if std::mem::replace(is_ruled_out, true) {
            return None;
        }
        self.trial_levels.copy_from_slice(&self.levels);
        let is_no_op = puzzle.apply(*op, &mut self.trial_levels) == 0;
        // Any state with every pot empty or full is reachable in one step per pot, so later is
        // suboptimal.
        let mut pots = self.trial_levels.iter().zip(puzzle.capacities());
        let is_late_corner = self.step_count >= self.levels.len()
            && pots.all(|(&level, &capacity)| level == 0 || level == capacity);
        (!is_no_op && !is_late_corner).then_some((*op, &self.trial_levels))
    }

    /// Commits the most recently tried operation.
    #[inline]
    pub fn commit_op(&mut self, committed_op: Op) {
        self.step_count += 1;
        std::mem::swap(&mut self.levels, &mut self.trial_levels);
        for Candidate { op, is_ruled_out } in &mut self.candidates {
            if op.shares_pot_with(committed_op) {
                // An operation followed by its reverse equals the reverse alone.
                *is_ruled_out = *op == committed_op.to_reverse();
            }
        }
    }
}
