//! A puzzle: its pots, its start and its goal.

use std::fmt;

use pots_lookup::gcd;

use crate::op::Op;

/// The condition that the final state must meet. Amounts are in litres.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Goal {
    /// The given amount in any one pot.
    Any(u64),
    /// A level for each pot. `None` is any level.
    Levels(Vec<Option<u64>>),
}

impl Goal {
    pub(crate) fn divide_by(&self, unit: u64) -> Self {
        let divide = |litres| litres / unit;
        match self {
            Self::Any(litres) => Self::Any(divide(*litres)),
            Self::Levels(levels) => {
                Self::Levels(levels.iter().map(|level| level.map(divide)).collect())
            }
        }
    }
    /// Returns whether `levels` meet the goal.
    #[must_use]
    pub fn is_met(&self, levels: &[u64]) -> bool {
        match self {
            Self::Any(litres) => levels.contains(litres),
            Self::Levels(targets) => {
                let mut pots = targets.iter().zip(levels);
                pots.all(|(target, &level)| target.is_none_or(|target| target == level))
            }
        }
    }
}

/// One of a puzzle's two lists of levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum List {
    /// The levels at the start.
    Start,
    /// The levels of [`Goal::Levels`].
    Goal,
}

impl fmt::Display for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Start => "start",
            Self::Goal => "goal",
        })
    }
}

/// Why [`Puzzle::new`] refused its arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[allow(missing_docs, reason = "each variant describes its fields")]
#[non_exhaustive]
pub enum Invalid {
    /// The number of pots is not between 1 and 128.
    #[error("expected 1 to {max} pots, found {0}", max = Puzzle::MAX_POTS)]
    PotCount(usize),
    /// `list` is too short: `pot` is the index of the first pot without a level.
    #[error("the {list} has no level for pot {}", .pot + 1)]
    MissingLevel { list: List, pot: usize },
    /// `list` is too long: `pot` is the index of its first extra level.
    #[error("the {list} has a level for pot {}, but there is no such pot", .pot + 1)]
    ExtraLevel { list: List, pot: usize },
    /// The start `level` of the pot at index `pot` exceeds its `capacity`.
    #[error("pot {} cannot start with {level}: its capacity is {capacity}", .pot + 1)]
    Overfull { pot: usize, level: u64, capacity: u64 },
}

/// Pots, their levels at the start, and a goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Puzzle {
    capacities: Vec<u64>,
    start: Vec<u64>,
    goal: Goal,
    pour_only: bool,
}

impl Puzzle {
    /// The largest number of pots in a puzzle.
    pub const MAX_POTS: usize = 128;

    /// A puzzle with a tap and a drain.
    ///
    /// # Errors
    ///
    /// If there are not 1 to 128 pots, a list does not have one level for each, or a pot starts
    /// above its capacity.
    pub fn new(capacities: Vec<u64>, start: Vec<u64>, goal: Goal) -> Result<Self, Invalid> {
        let pot_count = capacities.len();
        if !(1..=Self::MAX_POTS).contains(&pot_count) {
            return Err(Invalid::PotCount(pot_count));
        }
        check_length(List::Start, start.len(), pot_count)?;
        if let Goal::Levels(levels) = &goal {
            check_length(List::Goal, levels.len(), pot_count)?;
        }
        for (pot, (&level, &capacity)) in start.iter().zip(&capacities).enumerate() {
            if level > capacity {
                return Err(Invalid::Overfull { pot, level, capacity });
            }
        }
        Ok(Self { capacities, start, goal, pour_only: false })
    }

    /// If `pour_only` is true, removes the tap and the drain, so that no fill or drop is allowed.
    #[must_use]
    pub fn pour_only(self, pour_only: bool) -> Self {
        Self { pour_only, ..self }
    }

    /// Returns the same puzzle with `levels` as its start state.
    ///
    /// # Errors
    ///
    /// As for [`Puzzle::new`].
    pub fn starting_at(&self, levels: Vec<u64>) -> Result<Self, Invalid> {
        Ok(Self::new(self.capacities.clone(), levels, self.goal.clone())?.pour_only(self.pour_only))
    }

    /// Returns the capacity of each pot.
    #[must_use]
    pub fn capacities(&self) -> &[u64] {
        &self.capacities
    }

    /// The levels at the start.
    #[must_use]
    pub fn start(&self) -> &[u64] {
        &self.start
    }

    /// Returns the goal.
    #[must_use]
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// Whether there is no tap and no drain.
    #[must_use]
    pub fn is_pour_only(&self) -> bool {
        self.pour_only
    }

    /// The greatest common divisor of the capacities and the start. It divides every level.
    #[must_use]
    pub fn divisor(&self) -> u64 {
        self.capacities.iter().chain(&self.start).fold(0, |divisor, &litres| gcd(divisor, litres))
    }

    /// Returns the puzzle with every amount divided by `unit`, which must divide them all.
    pub(crate) fn divide_by(&self, unit: u64) -> Self {
        let divide = |litres: &u64| litres / unit;
        Self {
            capacities: self.capacities.iter().map(divide).collect(),
            start: self.start.iter().map(divide).collect(),
            goal: self.goal.divide_by(unit),
            pour_only: self.pour_only,
        }
    }

    /// Returns every legal operation, in tie-breaking order.
    #[must_use]
    pub fn ops(&self) -> Vec<Op> {
        let pots = 0..self.capacities.len() as u8;
        let mut ops = Vec::new();
        if !self.pour_only {
            ops.extend(pots.clone().map(Op::Fill));
            ops.extend(pots.clone().map(Op::Drop));
        }
        for from in pots.clone() {
            let others = pots.clone().filter(|&into| into != from);
            ops.extend(others.map(|into| Op::Pour(from, into)));
        }
        ops
    }
}

fn check_length(list: List, level_count: usize, pot_count: usize) -> Result<(), Invalid> {
    if level_count < pot_count {
        Err(Invalid::MissingLevel { list, pot: level_count })
    } else if level_count > pot_count {
        Err(Invalid::ExtraLevel { list, pot: pot_count })
    } else {
        Ok(())
    }
}
