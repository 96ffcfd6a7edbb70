//! Solves a puzzle without the table, by extended gcd.

use crate::goal::Goal;
use crate::op::Pot;
use crate::plan::Plan;
use crate::state_cycle::StateCycles;

/// The reason for a puzzle's result, as returned by [`analyse`].
///
/// # Example
///
/// ```
/// use pots_lookup::{Analysis, analyse};
///
/// assert_eq!(analyse(5, 7, 8), Analysis::TooLarge);
/// assert_eq!(analyse(6, 9, 5), Analysis::NotAMultiple);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Analysis {
    /// `c` is 0, so the start state meets the goal.
    AlreadyThere,
    /// `c` is the capacity of this pot (of pot 1, if both).
    OneFill(Pot),
    /// An optimal plan always pours in one direction, so it is the shorter of two chains.
    Chains {
        /// The step counts of the chains that pour from pot 1 and from pot 2.
        lengths: [u128; 2],
    },
    /// Impossible: `c` fits in neither pot.
    TooLarge,
    /// Impossible: every level is a multiple of the pots' [`gcd`](crate::gcd), and `c` is not.
    NotAMultiple,
}

/// Returns the reason for the result of [`solve`](crate::solve), in O(log) time. Never panics.
///
/// # Example
///
/// ```
/// use pots_lookup::{Analysis, analyse};
///
/// assert_eq!(analyse(3, 5, 4), Analysis::Chains { lengths: [8, 6] });
/// ```
#[inline]
#[must_use]
pub const fn analyse(a: u64, b: u64, c: u64) -> Analysis {
    let goal = Goal::Either(c);
    match (solve_without_pour([a, b], goal), compute_chain_lengths([a, b], goal)) {
        (Some(plan), _) => match plan.first_pot() {
            Some(pot) => Analysis::OneFill(pot),
            None => Analysis::AlreadyThere,
        },
        (None, Some(lengths)) => Analysis::Chains { lengths },
        (None, None) if goal.fits([a, b]) => Analysis::NotAMultiple,
        (None, None) => Analysis::TooLarge,
    }
}

/// Returns the reference plan if it contains no pour. The candidates are tested in BFS order.
#[inline(always)]
pub const fn solve_without_pour(capacities: [u64; 2], goal: Goal) -> Option<Plan> {
    let [a, b] = capacities;
    Some(if goal.is_met([0, 0]) {
        Plan::from_chain(capacities, Pot::One, 0)
    } else if goal.is_met([a, 0]) {
        Plan::from_chain(capacities, Pot::One, 1)
    } else if goal.is_met([0, b]) {
        Plan::from_chain(capacities, Pot::Two, 1)
    } else if goal.is_met([a, b]) {
        Plan::from_two_fills(capacities, Pot::One)
    } else {
        return None;
    })
}

/// Returns the step count of each chain to a `goal` that needs a pour, or `None` if it is
/// unreachable.
#[inline(always)]
pub const fn compute_chain_lengths(capacities: [u64; 2], goal: Goal) -> Option<[u128; 2]> {
    let Some(cycles) = StateCycles::new(capacities) else { return None };
    let Some(interval) = cycles.locate_goal(goal) else { return None };
    cycles.compute_chain_lengths(interval)
}

#[inline(always)]
pub const fn solve(capacities: [u64; 2], goal: Goal) -> Option<Plan> {
    if let Some(plan) = solve_without_pour(capacities, goal) {
        return Some(plan);
    }
    let Some([len_from_one, len_from_two]) = compute_chain_lengths(capacities, goal) else {
        return None;
    };
    // Pot 1 wins a tie, because the BFS tries `FILL(1)` first.
    let (source, len) = if len_from_one <= len_from_two {
        (Pot::One, len_from_one)
    } else {
        (Pot::Two, len_from_two)
    };
    Some(Plan::from_chain(capacities, source, len))
}

/// Returns the reference plan for `c` litres in either pot, or an empty plan if there is none.
#[inline]
pub const fn solve_either_or_empty(a: u64, b: u64, c: u64) -> Plan {
    /// Not inlined, to keep the code of an inlined table query small.
    #[inline(never)]
    const fn find_shortest_chain(a: u64, b: u64, c: u64) -> (Pot, u128) {
        match solve([a, b], Goal::Either(c)) {
            Some(plan) => (plan.get_chain().source, plan.len()),
            None => (Pot::One, 0),
        }
    }
    let (source, len) = find_shortest_chain(a, b, c);
    Plan::from_chain([a, b], source, len)
}

#[cfg(all(test, feature = "table"))]
mod tests {
    #[test]
    fn arithmetic_equals_the_table_on_every_entry() {
        for (a, b) in (1..=100).flat_map(|a| (1..=100).map(move |b| (a, b))) {
            for c in 1..=a.max(b) {
                let (computed, stored) =
                    (super::solve_either_or_empty(a, b, c).into_solution(c), crate::solve(a, b, c));
                assert_eq!(computed, stored, "{a} {b} {c}");
                let ops = |plan: Option<crate::Plan>| plan.into_iter().flat_map(|plan| plan.ops());
                assert!(ops(computed).eq(ops(stored)), "{a} {b} {c}");
            }
        }
    }
}
