//! Conversions to and from the types of `pots-lookup`, which has two pots.

use pots_lookup::{self as lookup, Pot};

use crate::op::Op;
use crate::puzzle::{Goal, Puzzle};

/// The target crate cannot represent the value. `pots-lookup` supports only two empty pots with a
/// tap, and this crate has no goal for a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error(
    "unsupported conversion: requires 2 pots, start = [0, 0], pour_only = false and a goal other \
     than `Goal::Total`"
)]
#[non_exhaustive]
pub struct NoCounterpart;

impl From<lookup::Op> for Op {
    #[inline]
    fn from(op: lookup::Op) -> Self {
        let index = |pot: Pot| pot.index() as u8;
        match op {
            lookup::Op::Fill(pot) => Self::Fill(index(pot)),
            lookup::Op::Drop(pot) => Self::Drop(index(pot)),
            lookup::Op::Pour(pot) => Self::Pour(index(pot), index(pot.other())),
        }
    }
}

impl TryFrom<Op> for lookup::Op {
    type Error = NoCounterpart;

    fn try_from(op: Op) -> Result<Self, NoCounterpart> {
        Self::ALL.into_iter().find(|&candidate| Op::from(candidate) == op).ok_or(NoCounterpart)
    }
}

impl TryFrom<lookup::Goal> for Goal {
    type Error = NoCounterpart;

    fn try_from(goal: lookup::Goal) -> Result<Self, NoCounterpart> {
        match goal {
            lookup::Goal::Either(litres) => Ok(Self::Any(litres)),
            lookup::Goal::In(Pot::One, litres) => Ok(Self::Levels(vec![Some(litres), None])),
            lookup::Goal::In(Pot::Two, litres) => Ok(Self::Levels(vec![None, Some(litres)])),
            lookup::Goal::Both(levels) => Ok(Self::Levels(levels.map(Some).to_vec())),
            _ => Err(NoCounterpart),
        }
    }
}

impl TryFrom<&Goal> for lookup::Goal {
    type Error = NoCounterpart;

    #[inline]
    fn try_from(goal: &Goal) -> Result<Self, NoCounterpart> {
        match goal {
            Goal::Any(litres) => Ok(Self::Either(*litres)),
            Goal::Levels(levels) => match levels[..] {
                [Some(one), None] => Ok(Self::In(Pot::One, one)),
                [None, Some(two)] => Ok(Self::In(Pot::Two, two)),
                [Some(one), Some(two)] => Ok(Self::Both([one, two])),
                _ => Err(NoCounterpart),
            },
        }
    }
}

impl TryFrom<lookup::Puzzle> for Puzzle {
    type Error = NoCounterpart;

    fn try_from(puzzle: lookup::Puzzle) -> Result<Self, NoCounterpart> {
        let goal = puzzle.goal().try_into()?;
        Self::new(puzzle.capacities().to_vec(), vec![0, 0], goal).or(Err(NoCounterpart))
    }
}

impl TryFrom<&Puzzle> for lookup::Puzzle {
    type Error = NoCounterpart;

    fn try_from(puzzle: &Puzzle) -> Result<Self, NoCounterpart> {
        match (puzzle.capacities(), puzzle.start(), puzzle.is_pour_only()) {
            (&[a, b], [0, 0], false) => Ok(Self::new(a, b, puzzle.goal().try_into()?)),
            _ => Err(NoCounterpart),
        }
    }
}
