//! The rules: which operations are legal, and their effects.

use crate::op::{Op, compute_poured_volume};
use crate::puzzle::Puzzle;

/// The reason why an operation is illegal in a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalOp {
    /// The puzzle has no pot with this index.
    #[error("there is no pot {}", usize::from(*.0) + 1)]
    NoSuchPot(u8),
    /// It pours a pot into the same pot.
    #[error("a pot cannot be poured into itself")]
    IntoItself,
    /// It fills or drops, in a puzzle that allows only pours.
    #[error("this puzzle has no tap and no drain")]
    PourOnly,
}

/// The result of a sequence of operations.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Replay {
    /// The final level of each pot.
    pub levels: Vec<u64>,
    /// The number of operations.
    pub steps: u128,
    /// The litres moved, counting fills and drops too.
    pub litres: u128,
    /// Whether the levels at the end meet the goal.
    pub meets_goal: bool,
}

/// The first illegal operation of a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("step {}, {op}: {cause}", .index + 1)]
#[non_exhaustive]
pub struct ReplayError {
    /// Its zero-based index in the sequence.
    pub index: u128,
    /// The operation.
    pub op: Op,
    /// The reason why it is illegal.
    pub cause: IllegalOp,
}

impl Puzzle {
    /// Applies `ops` to the start state.
    ///
    /// # Errors
    ///
    /// At the first illegal operation.
    ///
    /// # Example
    ///
    /// ```
    /// use pots_search::{Goal, Op, Puzzle, Search};
    ///
    /// let puzzle = Puzzle::new(vec![3, 5], vec![0, 0], Goal::Any(2))?;
    /// let ops: Vec<Op> = "FILL(2) POUR(2,1)".split(' ').map(str::parse).collect::<Result<_,
    /// _>>()?; let replay = puzzle.replay(ops)?; assert!(replay.meets_goal && Some(replay.steps) ==
    /// Search::new(&puzzle).count()?);
    ///
    /// let error = puzzle.replay([Op::Fill(2)]).unwrap_err();
    /// assert_eq!(error.to_string(), "step 1, FILL(3): there is no pot 3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(&self, ops: impl IntoIterator<Item = Op>) -> Result<Replay, ReplayError> {
        let mut levels = self.start().to_vec();
        let mut steps = 0;
        let mut litres = 0;
        for op in ops {
            match self.try_apply(op, &mut levels) {
                Ok(moved) => litres += u128::from(moved),
                Err(cause) => return Err(ReplayError { index: steps, op, cause }),
            }
            steps += 1;
        }
        Ok(Replay { meets_goal: self.goal().is_met(&levels), levels, steps, litres })
    }

    /// Checks that `op` is legal in this puzzle.
    ///
    /// # Errors
    ///
    /// The reason why it is illegal.
    #[inline]
    pub fn allows(&self, op: Op) -> Result<(), IllegalOp> {
        if usize::from(get_max_pot(op)) >= self.capacities().len() {
            return Err(IllegalOp::NoSuchPot(get_max_pot(op)));
        }
        match op {
            Op::Fill(_) | Op::Drop(_) if self.is_pour_only() => Err(IllegalOp::PourOnly),
            Op::Pour(from, into) if from == into => Err(IllegalOp::IntoItself),
            _ => Ok(()),
        }
    }

    /// Applies `op` to `levels`, and returns the moved volume in litres.
    ///
    /// # Errors
    ///
    /// If `op` is illegal, or `levels` is too short to contain its pots. `levels` is then
    /// unchanged.
    #[inline]
    pub fn try_apply(&self, op: Op, levels: &mut [u64]) -> Result<u64, IllegalOp> {
        self.allows(op)?;
        if usize::from(get_max_pot(op)) >= levels.len() {
            return Err(IllegalOp::NoSuchPot(get_max_pot(op)));
        }
        let free_capacity = |pot: usize| self.capacities()[pot].saturating_sub(levels[pot]);
        Ok(match op {
            Op::Fill(pot) => {
                let litres = free_capacity(pot.into());
                levels[usize::from(pot)] += litres;
                litres
            }
            Op::Drop(pot) => std::mem::take(&mut levels[usize::from(pot)]),
            Op::Pour(from, into) => {
                let litres =
                    compute_poured_volume(levels[usize::from(from)], free_capacity(into.into()));
                levels[usize::from(from)] -= litres;
                levels[usize::from(into)] += litres;
                litres
            }
        })
    }

    /// Like [`try_apply`](Self::try_apply), but an illegal operation moves nothing.
    #[inline]
    pub fn apply(&self, op: Op, levels: &mut [u64]) -> u64 {
        self.try_apply(op, levels).unwrap_or(0)
    }
}

/// Returns the highest pot index in `op`.
#[inline]
fn get_max_pot(op: Op) -> u8 {
    let [one, other] = op.get_pots();
    one.max(other)
}
