//! An optimal plan of any length.

use std::fmt;

use pots_lookup::internal::ChainSegment;

use crate::op::Op;
use crate::puzzle::Puzzle;
use crate::strategy::PotMap;

/// An optimal plan, as returned by [`Search::solve`](crate::Search::solve). For two pots with a tap
/// it takes constant memory, and any step is computed in O(1).
///
/// It displays in POJ 3414's output format: the step count, then one operation per line, with no
/// final newline. Plans are equal if they have the same capacities, start and operations.
///
/// # Example
///
/// ```
/// use pots_search::{Goal, Puzzle, Search};
///
/// let puzzle = Puzzle::new(vec![1 << 60, 3], vec![5, 1], Goal::Any(1 << 59))?;
/// let plan = Search::new(&puzzle).solve()?.unwrap();
/// assert!(plan.len() > 1 << 57);
/// assert_eq!(plan.step(plan.len() - 1).unwrap().levels[0], 1 << 59);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) puzzle: Puzzle,
    /// The first operations. Only the strategy for two pots also has a `suffix`.
    pub(crate) prefix: Vec<Op>,
    pub(crate) suffix: Option<ChainSegment>,
    /// Maps the two pots of `suffix` to those of `puzzle`, if that also has pots of capacity 0.
    pot_map: Option<PotMap>,
    /// The same plan in `pots-lookup`, if it has one, whose text is precomputed.
    pub(crate) lookup_plan: Option<pots_lookup::Plan>,
}

/// An operation and its resulting levels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Step {
    /// The operation.
    pub op: Op,
    /// The level of each pot after the operation.
    pub levels: Vec<u64>,
}

/// A state that meets the goal, and the cost of an optimal plan to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Reached {
    /// The level of each pot.
    pub levels: Vec<u64>,
    /// The number of operations.
    pub steps: u128,
    /// The litres moved, if the search was for the least water.
    pub litres: Option<u128>,
}

/// The operations of a [`Plan`], as returned by `into_iter`.
pub type PlanOps<'a> = Box<dyn Iterator<Item = Op> + Send + 'a>;

impl Plan {
    pub(crate) fn from_ops(puzzle: &Puzzle, ops: Vec<Op>) -> Self {
        Self { puzzle: puzzle.clone(), prefix: ops, suffix: None, pot_map: None, lookup_plan: None }
    }

    /// Converts a plan for a reduced puzzle into one for the `original` puzzle.
    pub(crate) fn restore_pots(mut self, original: &Puzzle, map: &PotMap) -> Self {
        for op in &mut self.prefix {
            *op = map.restore_op(*op);
        }
        Self { puzzle: original.clone(), pot_map: Some(map.clone()), lookup_plan: None, ..self }
    }

    /// The number of operations. It can exceed `u64::MAX`.
    #[must_use]
    pub fn len(&self) -> u128 {
        self.prefix.len() as u128 + self.suffix.map_or(0, |segment| segment.len)
    }

    /// Whether the goal is met at the start.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns a lazy iterator over the operations.
    pub fn ops(&self) -> impl Iterator<Item = Op> {
        self.iter_ops_from(0)
    }

    /// The step at `index`, counted from 0. `None` past the end.
    #[must_use]
    pub fn step(&self, index: u128) -> Option<Step> {
        self.steps_from(index).next()
    }

    /// Returns a lazy iterator over the operations, each with its resulting levels.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.steps_from(0)
    }

    /// Like [`steps`](Self::steps), but starts at the zero-based `start_index`.
    pub fn steps_from(&self, start_index: u128) -> impl Iterator<Item = Step> {
        let mut levels = self.compute_levels_after(start_index);
        self.iter_ops_from(start_index).map(move |op| {
            self.puzzle.apply(op, &mut levels);
            Step { op, levels: levels.clone() }
        })
    }

    fn iter_ops_from(&self, start_index: u128) -> impl Iterator<Item = Op> {
        let (prefix_count, suffix_count) = self.split_step_count(start_index);
        self.prefix[prefix_count..].iter().copied().chain(self.iter_suffix_from(suffix_count))
    }

    fn iter_suffix_from(&self, start_index: u128) -> impl Iterator<Item = Op> + use<> {
        let pot_map = self.pot_map.clone();
        let ops =
            self.suffix.into_iter().flat_map(move |segment| segment.iter_ops_from(start_index));
        ops.map(Op::from).map(move |op| pot_map.as_ref().map_or(op, |map| map.restore_op(op)))
    }

    fn compute_levels_after(&self, step_count: u128) -> Vec<u64> {
        let (prefix_count, suffix_count) = self.split_step_count(step_count);
        if let Some(segment) = self.suffix
            && suffix_count > 0
        {
            let levels = segment.compute_levels_after(suffix_count);
            return match &self.pot_map {
                Some(map) => map.restore_levels(&levels),
                None => levels.to_vec(),
            };
        }
        let mut levels = self.puzzle.start().to_vec();
        for &op in &self.prefix[..prefix_count] {
            self.puzzle.apply(op, &mut levels);
        }
        levels
    }

    /// Returns how many of the first `step_count` steps are in the prefix, and how many in the
    /// suffix.
    fn split_step_count(&self, step_count: u128) -> (usize, u128) {
        let prefix_count = step_count.min(self.prefix.len() as u128);
        (prefix_count as usize, step_count.min(self.len()) - prefix_count)
    }
}

impl<'a> IntoIterator for &'a Plan {
    type Item = Op;
    type IntoIter = PlanOps<'a>;

    fn into_iter(self) -> PlanOps<'a> {
        Box::new(self.ops())
    }
}

impl IntoIterator for Plan {
    type Item = Op;
    type IntoIter = PlanOps<'static>;

    fn into_iter(self) -> PlanOps<'static> {
        let suffix = self.iter_suffix_from(0);
        Box::new(self.prefix.into_iter().chain(suffix))
    }
}

impl PartialEq for Plan {
    fn eq(&self, other: &Self) -> bool {
        // After both prefixes, each operation is determined by the state and the previous pour.
        let compared_len = self.prefix.len().max(other.prefix.len());
        self.puzzle.capacities() == other.puzzle.capacities()
            && self.puzzle.start() == other.puzzle.start()
            && self.len() == other.len()
            && self.ops().take(compared_len).eq(other.ops().take(compared_len))
    }
}

impl Eq for Plan {}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(plan) = self.lookup_plan {
            return plan.fmt(f);
        }
        write!(f, "{}", self.len())?;
        for op in &self.prefix {
            write!(f, "\n{op}")?;
        }
        if self.pot_map.is_some() {
            return self.iter_suffix_from(0).try_for_each(|op| write!(f, "\n{op}"));
        } // The suffix may have millions of operations, so use their precomputed text.
        for op in self.suffix.into_iter().flat_map(|segment| segment.iter_ops_from(0)) {
            f.write_str("\n")?;
            f.write_str(op.as_str())?;
        }
        Ok(())
    }
}
