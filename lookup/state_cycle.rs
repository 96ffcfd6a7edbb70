//! The indexes of states and goals along the chains.
//!
//! The states with an empty or a full pot form cycles, one for each remainder modulo the gcd.
//! Pouring from pot 1 traverses a cycle forwards, and pouring from pot 2 backwards. If `k` forward
//! rounds leave a total volume of `x`, the states that contain `x` are adjacent:
//!
//! | Index    | `2k - 1` | `2k`     | `2k + 1` | `2k + 2` |
//! |----------|----------|----------|----------|----------|
//! | Levels   | `(x, b)` | `(x, 0)` | `(0, x)` | `(a, x)` |
//!
//! So every goal is an interval of one cycle. From two empty pots, the first fill enters cycle 0:
//! at `(a, 0)`, which has index 2, or at `(0, b)`, which has the last index.

use crate::goal::Goal;
use crate::modular::{ExtendedGcd, compute_extended_gcd, mul_mod};
use crate::op::Pot;

pub struct StateCycles {
    capacities: [u64; 2],
    extended_gcd: ExtendedGcd,
}

/// The indexes `first..=last` of one cycle.
#[derive(Clone, Copy)]
pub struct CycleInterval {
    cycle: u64,
    first: i128,
    last: i128,
}

impl StateCycles {
    /// Returns `None` if a capacity is 0, because no pour then moves any water.
    #[inline(always)]
    pub const fn new(capacities: [u64; 2]) -> Option<Self> {
        let [a, b] = capacities;
        if a == 0 || b == 0 {
            return None;
        }
        Some(Self { capacities, extended_gcd: compute_extended_gcd(a, b) })
    }

    /// Returns the interval of states that meet `goal`. The caller handles a goal that needs no
    /// pour.
    #[inline(always)]
    pub const fn locate_goal(&self, goal: Goal) -> Option<CycleInterval> {
        let [a, b] = self.capacities;
        // The amount `x`, and the goal's first and last column in the module's table, relative to
        // `2k`.
        let (litres, first, last) = match goal {
            Goal::Either(x) if 0 < x && (x < a || x < b) => {
                (x, if x < a { -1 } else { 1 }, if x < b { 2 } else { 0 })
            }
            Goal::In(Pot::One, x) if 0 < x && x < a => (x, -1, 0),
            Goal::In(Pot::Two, x) if 0 < x && x < b => (x, 1, 2),
            Goal::Total(x) if 0 < x && (x < a || x - a < b) => (x, 0, 1),
            Goal::Both([x, 0]) if 0 < x && x <= a => (x, 0, 0),
            Goal::Both([0, x]) if 0 < x && x <= b => (x, 1, 1),
            Goal::Both([x, full]) if x < a && full == b => (x, -1, -1),
            Goal::Both([full, x]) if x < b && full == a => (x, 2, 2),
            _ => return None,
        };
        let ExtendedGcd { gcd, period, factor, is_negated } = self.extended_gcd;
        let round_count = mul_mod(litres / gcd, factor, period);
        let base_index =
            2 * if is_negated && round_count > 0 { period - round_count } else { round_count }
                as i128;
        Some(CycleInterval {
            cycle: litres % gcd,
            first: base_index + first,
            last: base_index + last,
        })
    }

    /// Returns the step counts from two empty pots to the interval `to`, pouring from pot 1 and pot
    /// 2.
    #[inline(always)]
    pub const fn compute_chain_lengths(&self, to: CycleInterval) -> Option<[u128; 2]> {
        if to.cycle == 0 {
            Some([to.first as u128 - 1, 2 * self.extended_gcd.period - to.last as u128])
        } else {
            None
        }
    }

    /// Returns the shorter distance along the cycle from `levels` to an interval that excludes it.
    pub fn compute_distance_from_state(&self, levels: [u64; 2], to: CycleInterval) -> Option<u128> {
        self.compute_distance(self.locate_goal(Goal::Both(levels))?, to)
    }

    /// Returns the shorter distance along the cycle from the one-state interval `from` to `to`.
    #[inline]
    pub fn compute_distance(&self, from: CycleInterval, to: CycleInterval) -> Option<u128> {
        if from.cycle != to.cycle {
            return None;
        }
        let cycle_len = 2 * self.extended_gcd.period as i128;
        let wrap_offset = |offset: i128| if offset < 0 { offset + cycle_len } else { offset };
        Some(wrap_offset(to.first - from.first).min(wrap_offset(from.first - to.last)) as u128)
    }
}
