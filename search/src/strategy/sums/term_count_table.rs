//! The minimum number of *terms* for each sum. A term is a capacity, added or subtracted.
//!
//! The table is a BFS over the integers, grown one layer at a time. A sum and its negation have the
//! same term count, so only non-negative sums are stored.

use std::ops::Range;

use super::term_count_map::TermCountMap;
use crate::limits::{MemoryBudget, TooLarge};

/// An array is faster than hashing, but its page faults take time. The table switches to the array
/// once that is at most this many times as large as the hash map.
const MAX_DENSE_TO_HASH_RATIO: usize = 16;
/// The ratio is this many times higher for a small array, whose page faults take milliseconds.
const SMALL_ARRAY_RATIO_FACTOR: usize = 8;
const SMALL_ARRAY_BYTES: usize = 64 << 20;
/// The approximate number of sums generated per batch.
const BATCH_SUMS: usize = 512;

pub struct TermCountTable {
    /// The distinct capacities.
    capacities: Vec<u64>,
    /// No query exceeds this sum, and no intermediate sum needs to: removing a term that has the
    /// sign of a sum leaves a magnitude below that sum or below a capacity.
    max_sum: u128,
    entries: TermCountMap,
    len: usize,
    /// The number of sums that `entries` can store without growing.
    entry_capacity: usize,
    /// Every sum of up to this many terms is in the table.
    radius: u32,
    /// The sums of exactly `radius` terms, and the sums of `radius + 1` terms found so far.
    layer: Vec<u128>,
    next_layer: Vec<u128>,
}

impl TermCountTable {
    /// Creates the table of radius 0. Its only sum, 0, needs no entry.
    pub fn new(capacities: &[u64]) -> Self {
        let max_sum = capacities.iter().copied().map(u128::from).sum();
        let mut capacities = capacities.to_vec();

        capacities.sort_unstable();
        capacities.dedup();
        Self {
            capacities,
            max_sum,
            entries: TermCountMap::default(),
            len: 0,
            entry_capacity: 0,
            radius: 0,
            layer: vec![0],
            next_layer: Vec::new(),
        }
    }

    /// Returns the minimum term count of `sum`, if it is within the current radius.
    #[inline]
    pub fn get_term_count(&self, sum: i128) -> Option<u32> {
        if sum == 0 { Some(0) } else { self.entries.get(sum.unsigned_abs()) }
    }

    /// Returns whether the table is complete, and no sum needs more than `term_count` terms.
    pub fn is_complete_within(&self, term_count: u64) -> bool {
        self.layer.is_empty() && u64::from(self.radius) <= term_count
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn count_bytes(&self) -> usize {
        self.entries.count_bytes()
            + (self.layer.capacity() + self.next_layer.capacity()) * size_of::<u128>()
    }

    fn estimate_dense_bytes(&self) -> u128 {
        (self.max_sum + 1) * TermCountMap::DENSE_BYTES as u128
    }

    /// Finds every sum of up to `radius` terms. After an error, the table must not be used.
    pub fn grow_to(&mut self, radius: u64, budget: &mut MemoryBudget) -> Result<(), TooLarge> {
        let successor_count = 2 * self.capacities.len();
        let mut batch = 0..0;
        while u64::from(self.radius) < radius && !self.layer.is_empty() {
            batch = batch.end..self.layer.len().min(batch.end + BATCH_SUMS / successor_count);
            let max_new_count = batch.len() * successor_count;
            if self.len + max_new_count > self.entry_capacity {
                self.grow_and_reset(budget)?;
                batch = 0..0;
                continue;
            }
            budget.item_count = self.len;
            budget.record_work(max_new_count);
            budget.try_reserve(&mut self.next_layer, max_new_count)?;
            budget.check_bytes(self.count_bytes())?;
            self.expand_batch(batch.clone());
            if batch.end == self.layer.len() {
                std::mem::swap(&mut self.layer, &mut self.next_layer);
                self.next_layer.clear();
                self.radius += 1;
                batch = 0..0;
            }
        }
        Ok(())
    }

    /// Inserts the new sums that differ by one term from `self.layer[batch]`.
    fn expand_batch(&mut self, batch: Range<usize>) {
        let term_count = self.radius + 1;
        let old_len = self.next_layer.len();
        // A positive sum has a positive term, so it is a capacity plus or minus a sum of fewer
        // terms.
        for &sum in &self.layer[batch] {
            for capacity in self.capacities.iter().copied().map(u128::from) {
                if capacity + sum <= self.max_sum
                    && self.entries.try_insert(capacity + sum, term_count)
                {
                    self.next_layer.push(capacity + sum);
                }
                if capacity > sum && self.entries.try_insert(capacity - sum, term_count) {
                    self.next_layer.push(capacity - sum);
                }
            }
        }
        self.len += self.next_layer.len() - old_len;
    }

    /// Repeating the BFS takes little longer than rehashing, and needs no memory for the old
    /// entries.
    fn grow_and_reset(&mut self, budget: &MemoryBudget) -> Result<(), TooLarge> {
        // hashbrown has a power-of-two slot count and a load factor of 7/8.
        let mut slots = 2 * self.entry_capacity.next_power_of_two().max(16);
        if slots * TermCountMap::SLOT_BYTES <= budget.get_available_bytes() / 4 {
            slots *= 2;
        }
        let hashed_bytes = slots * TermCountMap::SLOT_BYTES;
        let dense_threshold = hashed_bytes.saturating_mul(MAX_DENSE_TO_HASH_RATIO);
        let dense_threshold = dense_threshold
            .max(dense_threshold.saturating_mul(SMALL_ARRAY_RATIO_FACTOR).min(SMALL_ARRAY_BYTES));
        // Reserve an eighth of the memory for the layers.
        let max_dense_bytes = dense_threshold.min(budget.get_available_bytes() / 8 * 7);

        self.entries = TermCountMap::default();
        self.len = 0;
        self.radius = 0;
        self.layer = vec![0];
        self.next_layer = Vec::new();
        let entries = if self.estimate_dense_bytes() <= max_dense_bytes as u128 {
            self.entry_capacity = usize::MAX;
            TermCountMap::new_dense(self.max_sum as usize + 1)
        } else {
            budget.check_bytes(hashed_bytes)?;
            self.entry_capacity = slots / 8 * 7;
            TermCountMap::new_hashed(self.entry_capacity)
        };
        self.entries = entries.or(Err(budget.to_allocation_error()))?;
        Ok(())
    }
}
