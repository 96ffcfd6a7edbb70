//! A part of a chain that starts from a state other than two empty pots.

use crate::chain::{Chain, compute_total_volume};
use crate::op::{Op, Pot};

/// `len` consecutive steps of the chain that pours from `source`.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "only our own crates use it")]
pub struct ChainSegment {
    pub capacities: [u64; 2],
    pub source: Pot,
    /// The start state, which must be the result of a pour from `source`.
    pub start: [u64; 2],
    pub len: u128,
}

impl ChainSegment {
    /// Returns the levels after `step_count` steps, in O(1).
    pub fn compute_levels_after(&self, step_count: u128) -> [u64; 2] {
        let Some(last_index) = step_count.checked_sub(1) else { return self.start };
        let sum_levels = |[one, two]: [u64; 2]| u128::from(one) + u128::from(two);
        let added_volume = compute_total_volume(self.capacities, self.source, last_index / 2);
        let volume = (sum_levels(self.start) + added_volume) % sum_levels(self.capacities);
        self.get_chain().compute_step_from_volume(volume, last_index % 2 == 1).levels
    }

    /// Returns the operations from `start_index`, which must be at most `len`.
    #[inline]
    pub fn iter_ops_from(self, start_index: u128) -> impl Iterator<Item = Op> {
        let mut levels = self.compute_levels_after(start_index);
        (start_index..self.len).map(move |index| {
            let round = self.get_chain().get_round_ops_at_level(levels[self.source.index()].into());
            let op = round[(index % 2) as usize];
            levels = op.apply(self.capacities, levels);
            op
        })
    }

    #[inline]
    fn get_chain(&self) -> Chain {
        Chain { capacities: self.capacities, source: self.source }
    }
}
