//! The optimal step count for two pots with a tap, by the arithmetic of `pots-lookup`.

use std::collections::BTreeSet;

use pots_lookup::internal::{ChainSegment, Distances};
use pots_lookup::{self as lookup, gcd};

use crate::plan::Plan;
use crate::puzzle::{Goal, Puzzle};

/// A corner, where each pot is empty or full, is at most two steps from any state. So from its
/// third step on an optimal plan visits no corner, and every other state has one useful successor.
const MAX_BRANCHING_STEPS: usize = 3;

#[derive(Clone, Copy)]
pub struct TwoPotSolver {
    capacities: [u64; 2],
    start: [u64; 2],
    /// `None` if every state meets the goal.
    goal: Option<lookup::Goal>,
}

impl TwoPotSolver {
    /// `None` unless the puzzle has two pots and a tap.
    #[inline]
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        if puzzle.is_pour_only() {
            return None;
        }
        Some(Self {
            capacities: puzzle.capacities().try_into().ok()?,
            start: puzzle.start().try_into().ok()?,
            goal: match puzzle.goal() {
                Goal::Levels(levels) if levels[..] == [None, None] => None,
                goal => Some(goal.try_into().ok()?),
            },
        })
    }

    #[inline]
    fn to_lookup_puzzle(self) -> lookup::Puzzle {
        let [a, b] = self.capacities;
        lookup::Puzzle::new(a, b, self.goal.unwrap_or(lookup::Goal::Both(self.start)))
    }

    #[inline]
    pub fn count_steps(self) -> Option<u128> {
        match self.start {
            [0, 0] => self.to_lookup_puzzle().solve().map(|plan| plan.len()),
            start => self.to_lookup_puzzle().steps_left(start),
        }
    }

    /// Follows the hints until the pour direction is determined, and then appends a chain segment.
    pub fn find_plan(self, puzzle: &Puzzle) -> Option<Plan> {
        let Self { capacities, start, .. } = self;
        let len = self.count_steps()?;
        let mut plan = Plan::from_ops(puzzle, Vec::new());
        if start == [0, 0] {
            plan.lookup_plan = self.to_lookup_puzzle().solve();
        }
        let mut levels = start;
        while let Some(op) = self.to_lookup_puzzle().hint(levels) {
            levels = op.apply(capacities, levels);
            plan.prefix.push(op.into());
            if let lookup::Op::Pour(source) = op
                && plan.prefix.len() >= MAX_BRANCHING_STEPS
            {
                let len = len - plan.prefix.len() as u128;
                plan.suffix = Some(ChainSegment { capacities, source, start: levels, len });
                break;
            }
        }
        Some(plan)
    }

    /// Returns the reachable goal states in sorted order, each with its optimal step count.
    pub fn iter_goal_states(self) -> impl Iterator<Item = ([u64; 2], u128)> {
        let [a, b] = self.capacities;
        let distances = Distances::new(self.capacities, self.start);
        // Every step leaves a pot empty or full. So one pot's level is free to vary only while the
        // other pot is empty or full and meets the goal by itself.
        let first_is_free = self.is_met_by(1, 0) || self.is_met_by(1, b);
        let second_candidates = self.list_boundary_and_given_levels(1);
        let candidates = self
            .iter_candidate_levels(0, first_is_free, self.list_boundary_and_given_levels(0))
            .flat_map(move |one| {
                let second_is_free = (one == 0 || one == a) && self.is_met_by(0, one);
                self.iter_candidate_levels(1, second_is_free, second_candidates)
                    .map(move |two| [one, two])
            });
        candidates
            .filter(move |&levels| self.goal.is_none_or(|goal| goal.is_met(levels)))
            .filter_map(move |levels| Some((levels, distances.compute_distance(levels)?)))
    }

    /// Returns whether `level` in `pot` meets the goal for any level of the other pot.
    fn is_met_by(self, pot: usize, level: u64) -> bool {
        match self.goal {
            None => true,
            Some(lookup::Goal::Either(litres)) => level == litres,
            Some(lookup::Goal::In(target_pot, litres)) => {
                target_pot.index() == pot && level == litres
            }
            Some(_) => false,
        }
    }

    /// Returns the empty, full, start and goal levels of `pot`, sorted and possibly with
    /// duplicates.
    fn list_boundary_and_given_levels(self, pot: usize) -> [u64; 4] {
        let target = match self.goal {
            Some(lookup::Goal::Either(litres) | lookup::Goal::In(_, litres)) => litres,
            Some(lookup::Goal::Both(levels)) => levels[pot],
            _ => 0,
        };
        let mut levels = [0, self.capacities[pot], self.start[pot], target];
        levels.sort_unstable();
        levels
    }

    /// Returns the sorted candidate levels of `pot`: every possible level if `is_free`, otherwise
    /// `fixed_levels`.
    fn iter_candidate_levels(
        self,
        pot: usize,
        is_free: bool,
        fixed_levels: [u64; 4],
    ) -> Box<dyn Iterator<Item = u64>> {
        if !is_free {
            let distinct = (0..fixed_levels.len())
                .filter(move |&index| index == 0 || fixed_levels[index] != fixed_levels[index - 1]);
            return Box::new(distinct.map(move |index| fixed_levels[index]));
        }
        // Modulo the gcd, a level is 0, one of the two start levels, or their sum.
        let divisor = gcd(self.capacities[0], self.capacities[1]).max(1);
        let [one, two] = self.start.map(u128::from);
        let remainders = [0, one, two, one + two].map(|litres| litres % u128::from(divisor));
        let remainders = Vec::from_iter(BTreeSet::from(remainders));
        let capacity = u128::from(self.capacities[pot]);
        let remainder_count = remainders.len();
        let levels = (0..).map(move |index: usize| {
            (index / remainder_count) as u128 * u128::from(divisor)
                + remainders[index % remainder_count]
        });
        Box::new(levels.take_while(move |&level| level <= capacity).map(|level| level as u64))
    }
}
