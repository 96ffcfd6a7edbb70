//! Removes the pots of capacity 0, which take part in no step, and restores them in a result.

use crate::op::Op;
use crate::puzzle::{Goal, Puzzle};

/// The correspondence between the pots of an original puzzle and those of its reduced puzzle.
#[derive(Clone, Debug)]
pub struct PotMap {
    /// The original index of each pot of the reduced puzzle.
    original_pots: Vec<u8>,
    original_pot_count: usize,
}

impl PotMap {
    /// Returns the reduced puzzle and its map, or `None` if no pot is to be removed.
    #[inline]
    pub fn reduce_puzzle(puzzle: &Puzzle) -> Option<(Puzzle, Self)> {
        let capacities = puzzle.capacities();
        // The arithmetic for two pots accepts a capacity of 0, and needs no memory.
        if capacities.len() <= 2 || !capacities.contains(&0) {
            return None;
        }
        // A pot whose goal level exceeds its capacity stays, so that the puzzle stays impossible.
        let is_kept = |&pot: &usize| match puzzle.goal() {
            Goal::Levels(levels) if levels[pot] > Some(0) => true,
            _ => capacities[pot] > 0,
        };
        let original_pots = (0..capacities.len()).filter(is_kept).map(|pot| pot as u8).collect();
        let map = Self { original_pots, original_pot_count: capacities.len() };
        let goal = match puzzle.goal() {
            // A removed pot always meets this goal.
            Goal::Any(0) => Goal::Levels(vec![None; map.original_pots.len()]),
            &Goal::Any(litres) => Goal::Any(litres),
            Goal::Levels(levels) => Goal::Levels(map.reduce_list(levels)),
        };
        // `Puzzle::new` fails only if no pot would remain.
        let reduced =
            Puzzle::new(map.reduce_list(capacities), map.reduce_list(puzzle.start()), goal);
        Some((reduced.ok()?.pour_only(puzzle.is_pour_only()), map))
    }

    pub fn reduce_list<T: Copy>(&self, list: &[T]) -> Vec<T> {
        self.original_pots.iter().map(|&pot| list[usize::from(pot)]).collect()
    }

    pub fn restore_levels(&self, reduced_levels: &[u64]) -> Vec<u64> {
        let mut levels = vec![0; self.original_pot_count];
        for (&pot, &level) in self.original_pots.iter().zip(reduced_levels) {
            levels[usize::from(pot)] = level;
        }
        levels
    }

    pub fn restore_op(&self, op: Op) -> Op {
        let restore_pot = |pot: u8| self.original_pots[usize::from(pot)];
        match op {
            Op::Fill(pot) => Op::Fill(restore_pot(pot)),
            Op::Drop(pot) => Op::Drop(restore_pot(pot)),
            Op::Pour(from, into) => Op::Pour(restore_pot(from), restore_pot(into)),
        }
    }
}
