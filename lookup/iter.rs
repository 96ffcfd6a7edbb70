//! Lazy iterators over a plan.

use core::hint::select_unpredictable;
use core::iter::FusedIterator;
use core::slice;

use crate::chain::Chain;
use crate::op::{Op, Pot, Step, apply_pour};
use crate::op_blocks::{self, Blocks};
use crate::plan::Plan;

impl Plan {
    /// Returns a lazy iterator over the operations.
    ///
    /// ```
    /// # use pots_lookup::{Op, Pot, solve};
    /// let ops: Vec<Op> = solve(3, 5, 2).unwrap().ops().collect();
    /// assert_eq!(ops, [Op::Fill(Pot::Two), Op::Pour(Pot::Two)]);
    /// ```
    #[inline]
    pub fn ops(&self) -> Ops {
        Ops::new(*self)
    }

    /// Returns a lazy iterator over the operations, each with its resulting levels.
    ///
    /// ```
    /// # use pots_lookup::solve;
    /// let levels: Vec<_> = solve(3, 5, 2).unwrap().steps().map(|step| step.levels).collect();
    /// assert_eq!(levels, [[0, 5], [3, 2]]);
    /// ```
    #[inline]
    pub fn steps(&self) -> Steps {
        Steps {
            plan: *self,
            remaining_low: 0,
            remaining_high: self.len(),
            starts_round: true,
            levels: [0, 0],
        }
    }
}

/// ```
/// for op in pots_lookup::solve(3, 5, 4).unwrap() {
///     println!("{op}");
/// }
/// ```
impl IntoIterator for Plan {
    type Item = Op;
    type IntoIter = Ops;

    #[inline]
    fn into_iter(self) -> Ops {
        self.ops()
    }
}

impl IntoIterator for &Plan {
    type Item = Op;
    type IntoIter = Ops;

    #[inline]
    fn into_iter(self) -> Ops {
        self.ops()
    }
}

/// The operations of a [`Plan`]. `nth`, `last` and `count` take O(1).
///
/// It is not an `ExactSizeIterator`, because a plan can be longer than `usize::MAX`. The size hint
/// is exact whenever the length fits, and `count` saturates when it does not.
///
/// # Example
///
/// ```
/// let mut ops = pots_lookup::solve(3, 5, 4).unwrap().ops();
/// assert_eq!(ops.nth(2).unwrap().to_string(), "DROP(1)");
/// assert_eq!(ops.size_hint(), (3, Some(3)));
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Ops {
    block: slice::Iter<'static, Op>,
    later_blocks: Blocks,
}

impl Ops {
    #[inline]
    fn new(plan: Plan) -> Self {
        Self { block: [].iter(), later_blocks: Blocks::new(plan, 0) }
    }

    #[inline]
    fn count_remaining(&self) -> u128 {
        self.later_blocks.count_remaining_ops() + self.block.len() as u128
    }
}

impl Iterator for Ops {
    type Item = Op;

    #[inline]
    fn next(&mut self) -> Option<Op> {
        if self.block.len() == 0 {
            self.block = self.later_blocks.next()?.as_ops().iter();
        }
        self.block.next().copied()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        size_hint(self.count_remaining())
    }

    fn nth(&mut self, n: usize) -> Option<Op> {
        let plan = self.later_blocks.plan;
        let index = plan.len().min(plan.len() - self.count_remaining() + n as u128);
        let block_offset = index % op_blocks::OPS_PER_BLOCK as u128;
        self.later_blocks = Blocks::new(plan, index - block_offset);
        self.block = self
            .later_blocks
            .next()
            .map_or(&[][..], |block| &block.as_ops()[block_offset as usize..])
            .iter();
        self.next()
    }

    fn last(self) -> Option<Op> {
        get_last_step(self.later_blocks.plan, self.count_remaining()).map(|step| step.op)
    }

    fn count(self) -> usize {
        self.size_hint().0
    }
}

impl FusedIterator for Ops {}

/// The steps of a [`Plan`]: its [`Ops`], each with the levels after it.
///
/// # Example
///
/// ```
/// let steps = pots_lookup::solve(3, 5, 4).unwrap().steps();
/// assert_eq!(steps.last().unwrap().levels, [3, 4]);
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Steps {
    plan: Plan,
    /// The remaining step count is `remaining_low + remaining_high`. One `u128` counter is 25%
    /// slower.
    remaining_low: u64,
    remaining_high: u128,
    starts_round: bool,
    /// Ordered as [source, sink].
    levels: [u64; 2],
}

impl Steps {
    #[inline]
    fn count_remaining(&self) -> u128 {
        self.remaining_high + u128::from(self.remaining_low)
    }
}

impl Iterator for Steps {
    type Item = Step;

    #[inline(always)]
    fn next(&mut self) -> Option<Step> {
        if self.remaining_low == 0 {
            self.remaining_low = self.remaining_high.min(u64::MAX.into()) as u64;
            self.remaining_high -= u128::from(self.remaining_low);
        }
        if self.remaining_low == 0 {
            return None;
        }
        self.remaining_low -= 1;
        let Chain { capacities, source } = self.plan.get_chain();
        // With the source as pot 1, each operation is a constant and compiles to a few
        // instructions.
        let capacities = source.move_to_front(capacities);
        let levels = self.levels;
        let apply_op = |op: Op| op.apply(capacities, levels);
        let op = if self.starts_round {
            let is_fill = levels[0] == 0;
            let filled = apply_op(Op::Fill(Pot::One));
            let dropped = apply_op(Op::Drop(Pot::Two));
            // The sequence of fills and drops defeats branch prediction, so select without a
            // branch.
            self.levels =
                [0, 1].map(|pot| select_unpredictable(is_fill, filled[pot], dropped[pot]));
            select_unpredictable(is_fill, Op::Fill(source), Op::Drop(source.other()))
        } else if self.plan.is_two_fills() {
            self.levels = apply_op(Op::Fill(Pot::Two));
            Op::Fill(source.other())
        } else {
            self.levels = apply_pour(levels, capacities[1] - levels[1]);
            Op::Pour(source)
        };
        self.starts_round = !self.starts_round;
        Some(Step { op, levels: source.move_to_front(self.levels) })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        size_hint(self.count_remaining())
    }

    fn nth(&mut self, n: usize) -> Option<Step> {
        let index = self.plan.len() - self.count_remaining() + n as u128;
        self.remaining_low = 0;
        self.remaining_high = self.plan.len().saturating_sub(index + 1);
        let step = self.plan.step(index)?;
        self.levels = self.plan.get_chain().source.move_to_front(step.levels);
        self.starts_round = index % 2 == 1;
        Some(step)
    }

    fn last(self) -> Option<Step> {
        get_last_step(self.plan, self.count_remaining())
    }

    fn count(self) -> usize {
        self.size_hint().0
    }
}

impl FusedIterator for Steps {}

#[inline]
fn size_hint(remaining_count: u128) -> (usize, Option<usize>) {
    let remaining_count = usize::try_from(remaining_count).ok();
    (remaining_count.unwrap_or(usize::MAX), remaining_count)
}

fn get_last_step(plan: Plan, remaining_count: u128) -> Option<Step> {
    if remaining_count == 0 { None } else { plan.step(plan.len() - 1) }
}
