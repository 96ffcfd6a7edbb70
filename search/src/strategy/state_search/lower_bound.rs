//! An admissible lower bound on the step count from a state to a goal that has a level for each
//! pot. `docs/how-it-works.md` has the proof.

use super::state_space::{Field, StateSpace, Word};

pub struct LowerBound {
    /// Every pot. One that may end at any level has the weight 0.
    pots: Vec<Pot>,
    /// The pots whose goal level is neither 0 nor the capacity.
    partial_pots: Vec<Pot>,
    /// The range of the total volume in a goal state.
    min_total: u128,
    max_total: u128,
    max_capacity: u64,
    capacities: AmountSet,
}

#[derive(Clone, Copy)]
struct Pot {
    field: Field,
    goal_level: u64,
    /// What a wrong level adds to three packed counters, for empty, full and partial goal levels.
    weight: u32,
}

/// A set of amounts modulo 128. A false positive only weakens the bound.
type AmountSet = u128;

#[inline(always)]
fn to_amount_set(amount: u64) -> AmountSet {
    1 << (amount % 128)
}

impl LowerBound {
    /// Returns `None` unless the goal is a list of levels.
    pub fn new(space: &StateSpace) -> Option<Self> {
        let (mut pots, mut partial_pots) = (Vec::new(), Vec::new());
        let (mut min_total, mut max_total, mut max_capacity, mut capacities) = (0, 0, 1, 0);
        for (&field, &level) in space.fields.iter().zip(space.goal_levels.as_ref()?) {
            let is_empty = level == Some(0);
            let is_full = !is_empty && level == Some(field.capacity);
            let is_partial = level.is_some() && !is_empty && !is_full;
            let weight =
                u32::from_le_bytes([is_empty.into(), is_full.into(), is_partial.into(), 0]);
            let pot = Pot { field, goal_level: level.unwrap_or(0), weight };
            pots.push(pot);
            partial_pots.extend(is_partial.then_some(pot));
            min_total += u128::from(pot.goal_level);
            max_total += u128::from(level.unwrap_or(field.capacity));
            max_capacity = field.capacity.max(max_capacity);
            capacities |= to_amount_set(field.capacity);
        }
        Some(Self { pots, partial_pots, min_total, max_total, max_capacity, capacities })
    }

    /// Returns a step count that the bound rules out for no state.
    pub fn get_max_steps(&self) -> u64 {
        3 * self.pots.len() as u64
    }

    /// Returns the smallest step count that the bound does not rule out for `state`.
    pub fn compute_min_steps<W: Word>(&self, state: W) -> u64 {
        (0..).find(|&step_count| !self.rules_out(state, step_count)).unwrap_or(0)
    }

    /// Returns true only if the goal is more than `step_count` steps from `state`.
    #[inline]
    pub fn rules_out<W: Word>(&self, state: W, step_count: u64) -> bool {
        let (mut mismatches, mut total) = (0, W::default());
        for pot in &self.pots {
            let level = pot.field.get_level(state);
            mismatches += pot.weight * u32::from(level != pot.goal_level);
            total = W::truncate(total.into() + u128::from(level));
        }
        let [empty, full, partial, _] = u32::to_le_bytes(mismatches).map(u64::from);
        // Saturating to 64 bits only weakens the bound.
        let deficit = self.min_total.saturating_sub(total.into()).try_into().unwrap_or(u64::MAX);
        let surplus = total.into().saturating_sub(self.max_total).try_into().unwrap_or(u64::MAX);
        let transfers = u64::div_ceil(deficit | surplus, self.max_capacity);
        let (fills, drops) = if deficit > 0 { (transfers, 0) } else { (0, transfers) };
        if (empty + fills).max(full + drops).max(partial + transfers) > step_count
            || (empty + full + partial + transfers).div_ceil(2) > step_count
        {
            return true;
        }

        let has_exact_transfer = transfers == 1 && self.min_total == self.max_total;
        let exact_transfer = has_exact_transfer.then_some((deficit, surplus));
        partial + transfers + self.count_extra_steps(state, exact_transfer) > step_count
    }

    /// Counts the partial goal levels that need a second pour, and the `exact_transfer` (a deficit
    /// and a surplus, one of them 0) if it needs a second step.
    #[inline]
    fn count_extra_steps<W: Word>(&self, state: W, exact_transfer: Option<(u64, u64)>) -> u64 {
        // The amounts that a pot can give or take without a previous pour.
        let (mut levels, mut free_capacities) = (self.capacities, self.capacities);
        for Pot { field, .. } in &self.pots {
            levels |= to_amount_set(field.get_level(state));
            free_capacities |= to_amount_set(field.capacity - field.get_level(state));
        }
        let can_give = |amount| levels & to_amount_set(amount) != 0;
        let can_take = |amount| free_capacities & to_amount_set(amount) != 0;

        let mut extra_steps = 0;
        for &Pot { field, goal_level, .. } in &self.partial_pots {
            let level = field.get_level(state);
            let difference = level.abs_diff(goal_level);
            let needs_one_pour = (level < goal_level) & can_give(difference)
                | (level > goal_level) & can_take(difference)
                | can_give(goal_level)
                | can_take(field.capacity - goal_level);
            // A pot at its goal level is not counted, because `can_give(goal_level)` is then true.
            extra_steps += u64::from(!needs_one_pour);
        }
        let needs_second_step = match exact_transfer {
            None => false,
            Some((deficit, 0)) => !can_take(deficit),
            Some((_, surplus)) => !can_give(surplus),
        };
        extra_steps + u64::from(needs_second_step)
    }
}
