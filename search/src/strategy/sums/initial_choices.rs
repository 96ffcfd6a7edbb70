//! The initial choice of each pot, and the combinations of the choices of all pots.

use crate::limits::{MemoryBudget, TooLarge};
use crate::puzzle::{Goal, Puzzle};

/// A shorter list is not worth sorting to remove its duplicates.
const MIN_DEDUP_LEN: usize = 512;

/// A bit mask of pots. Pots whose indexes are equal modulo 64 share a bit, so it may be a superset.
pub type PotSet = u64;

pub fn to_pot_set(pot: usize) -> PotSet {
    1 << (pot % 64)
}

/// The contribution of one or more pots to the sum, and its cost in steps.
#[derive(Clone, Copy)]
pub struct Choice {
    pub sum: i128,
    pub steps: u64,
    /// The pots that contribute. After deduplication, the union over the cheapest combinations.
    pub pots: PotSet,
}

/// The goal's constraint on a pot.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    TargetPot,
    AnyLevel,
    Empty,
}

impl Role {
    /// Returns the pot's initial choices. `None` replaces a choice that would duplicate another, or
    /// that equals an ordinary term.
    ///
    /// A pot other than the target pot may also contribute 0. That is free, except that every
    /// choice of a non-empty pot that must end empty costs one more step, which the caller adds.
    #[inline(always)]
    fn list_choices(self, pot: Pot, level: u64) -> [Option<Choice>; 3] {
        let (capacity, pots) = (pot.capacity, to_pot_set(pot.index));
        let (has_water, is_not_full) = (level > 0, level < capacity);
        let (level, capacity) = (i128::from(level), i128::from(capacity));
        let new_choice =
            |sum, steps, is_available: bool| is_available.then_some(Choice { sum, steps, pots });
        match self {
            Self::TargetPot => [
                new_choice(level, 0, true),
                new_choice(0, 1, has_water),
                new_choice(capacity, 1, is_not_full),
            ],
            Self::AnyLevel => [
                new_choice(level, 1, has_water),
                new_choice(level - capacity, 1, is_not_full),
                None,
            ],
            Self::Empty => [
                new_choice(level, 0, has_water),
                new_choice(level - capacity, 1, has_water && is_not_full),
                new_choice(capacity, 1, has_water && is_not_full),
            ],
        }
    }
}

#[derive(Clone, Copy)]
struct Pot {
    index: usize,
    capacity: u64,
    role: Role,
}

pub struct InitialChoices {
    /// The first `target_count` pots can be the target pot. `role` applies when they are not.
    pots: Vec<Pot>,
    target_count: usize,
    /// The combinations for the pots processed so far: with a target pot, and without one yet.
    with_target: Vec<Choice>,
    without_target: Vec<Choice>,
}

impl InitialChoices {
    /// Returns the choices of `puzzle` and its target amount, or `None` unless the goal is one
    /// amount with every other pot empty or unconstrained.
    pub fn new(puzzle: &Puzzle) -> Option<(Self, u64)> {
        let pot = |(index, &capacity)| Pot { index, capacity, role: Role::AnyLevel };
        let mut pots = Vec::from_iter(puzzle.capacities().iter().enumerate().map(pot));
        let (amount, target_count) = match puzzle.goal() {
            &Goal::Any(amount) => {
                pots.sort_unstable_by_key(|pot| pot.capacity < amount);
                (amount, pots.partition_point(|pot| pot.capacity >= amount))
            }
            Goal::Levels(levels) => {
                let target_pot = (0..levels.len()).max_by_key(|&pot| levels[pot])?;
                pots.swap(0, target_pot);
                pots[0].role = Role::TargetPot;
                for pot in &mut pots[1..] {
                    pot.role = match levels[pot.index] {
                        None => Role::AnyLevel,
                        Some(0) => Role::Empty,
                        Some(_) => return None,
                    };
                }
                (levels[target_pot]?, 1)
            }
        };
        Some((
            Self { pots, target_count, with_target: Vec::new(), without_target: Vec::new() },
            amount,
        ))
    }

    pub fn count_bytes(&self) -> usize {
        (self.with_target.capacity() + self.without_target.capacity()) * size_of::<Choice>()
    }

    /// Returns the combined choices at `levels` that cost at most `step_limit`, and in which only
    /// `active_pots` contribute. The result may contain duplicate sums.
    pub fn combine_choices(
        &mut self,
        levels: &[u64],
        active_pots: PotSet,
        step_limit: u64,
        budget: &mut MemoryBudget,
    ) -> Result<&[Choice], TooLarge> {
        let must_be_emptied = |pot: &&Pot| pot.role == Role::Empty && levels[pot.index] > 0;
        let steps = self.pots.iter().filter(must_be_emptied).count() as u64;
        self.with_target.clear();
        self.without_target.clear();
        self.without_target.push(Choice { sum: 0, steps, pots: 0 });

        let mut distinct_count = MIN_DEDUP_LEN / 2;
        for rank in 0..self.pots.len() {
            let pot = self.pots[rank];
            if active_pots & to_pot_set(pot.index) == 0 {
                continue;
            }
            if self.with_target.len() > 2 * distinct_count {
                self.deduplicate_sums(budget)?;
                distinct_count = self.with_target.len();
            }

            let (with_target_len, without_target_len) =
                (self.with_target.len(), self.without_target.len());
            // The existing entries represent this pot contributing 0.
            for choice in pot.role.list_choices(pot, levels[pot.index]).into_iter().flatten() {
                self.reserve(with_target_len, without_target_len, budget)?;
                extend_with_choice(&mut self.with_target, with_target_len, choice, step_limit);
                if rank + 1 < self.target_count {
                    extend_with_choice(
                        &mut self.without_target,
                        without_target_len,
                        choice,
                        step_limit,
                    );
                }
            }
            if rank < self.target_count {
                for choice in
                    Role::TargetPot.list_choices(pot, levels[pot.index]).into_iter().flatten()
                {
                    self.reserve(without_target_len, 0, budget)?;
                    let partials = self.without_target[..without_target_len].iter();
                    self.with_target.extend(
                        partials.filter_map(|partial| partial.add_choice(choice, step_limit)),
                    );
                }
            }
        }
        Ok(&self.with_target)
    }

    /// Keeps only the cheapest combination for each sum.
    fn deduplicate_sums(&mut self, budget: &MemoryBudget) -> Result<(), TooLarge> {
        // A list consists of a few sorted runs, which a stable sort merges. That sort allocates and
        // cannot report failure, so test the allocation first.
        let longest = self.with_target.len().max(self.without_target.len());
        budget.check_bytes(self.count_bytes() + longest * size_of::<Choice>())?;
        budget.try_reserve(&mut Vec::<Choice>::new(), longest)?;
        for list in [&mut self.with_target, &mut self.without_target] {
            list.sort_by_key(|choice| choice.sum);
            list.dedup_by(|choice, kept| {
                let is_duplicate = choice.sum == kept.sum;
                if is_duplicate {
                    kept.merge_cheaper(*choice);
                }
                is_duplicate
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn reserve(
        &mut self,
        with_target_len: usize,
        without_target_len: usize,
        budget: &mut MemoryBudget,
    ) -> Result<(), TooLarge> {
        budget.record_work(with_target_len + without_target_len);
        budget.try_reserve(&mut self.with_target, with_target_len)?;
        budget.try_reserve(&mut self.without_target, without_target_len)?;
        budget.check_bytes(self.count_bytes())
    }
}

impl Choice {
    /// Keeps the cheaper of the two. If they cost the same, it keeps the pots of both.
    #[inline(always)]
    pub fn merge_cheaper(&mut self, other: Self) {
        if other.steps < self.steps {
            *self = other;
        } else if other.steps == self.steps {
            self.pots |= other.pots;
        }
    }
    /// Returns this combination extended by `choice`, if its cost is within `step_limit`.
    #[inline(always)]
    fn add_choice(self, choice: Self, step_limit: u64) -> Option<Self> {
        let steps = self.steps + choice.steps;
        (steps <= step_limit).then_some(Self {
            sum: self.sum + choice.sum,
            steps,
            pots: self.pots | choice.pots,
        })
    }
}

/// Appends the first `len` entries of `list`, each extended by `choice`.
#[inline(always)]
fn extend_with_choice(list: &mut Vec<Choice>, len: usize, choice: Choice, step_limit: u64) {
    for index in 0..len {
        if let Some(combined) = list[index].add_choice(choice, step_limit) {
            list.push(combined);
        }
    }
}
