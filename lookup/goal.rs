//! The goal of a puzzle.

use crate::op::Pot;

/// The condition that the final state must meet. Amounts are in litres.
///
/// # Example
///
/// ```
/// use pots_lookup::{Goal, Pot};
///
/// assert!(Goal::Either(2).is_met([3, 2]));
/// assert!(!Goal::In(Pot::One, 2).is_met([3, 2]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Goal {
    /// The given amount in either pot, as in POJ 3414.
    Either(u64),
    /// The given amount in the given pot.
    In(Pot, u64),
    /// The given total amount in both pots.
    Total(u64),
    /// The given levels of pot 1 and pot 2.
    Both([u64; 2]),
}

impl Goal {
    /// Returns whether the goal's amounts are within `capacities`.
    ///
    /// ```
    /// # use pots_lookup::Goal;
    /// assert!(Goal::Total(8).fits([3, 5]));
    /// assert!(!Goal::Either(8).fits([3, 5]));
    /// ```
    #[inline]
    #[must_use]
    pub const fn fits(self, capacities: [u64; 2]) -> bool {
        let [a, b] = capacities;
        match self {
            Self::Either(litres) => litres <= a || litres <= b,
            Self::In(pot, litres) => litres <= capacities[pot.index()],
            Self::Total(litres) => litres.saturating_sub(a) <= b,
            Self::Both([first, second]) => first <= a && second <= b,
        }
    }

    /// Returns whether `levels` meet the goal.
    #[inline]
    #[must_use]
    pub const fn is_met(self, levels: [u64; 2]) -> bool {
        let [one, two] = levels;
        match self {
            Self::Either(litres) => one == litres || two == litres,
            Self::In(pot, litres) => levels[pot.index()] == litres,
            Self::Total(litres) => one as u128 + two as u128 == litres as u128,
            Self::Both([first, second]) => one == first && two == second,
        }
    }
}
