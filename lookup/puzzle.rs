//! The queries: [`solve`], [`solve_starting_with`] and [`Puzzle`].

use crate::goal::Goal;
use crate::op::{Op, Pot};
use crate::plan::Plan;
use crate::{arithmetic, hint};

/// Returns a shortest plan that leaves `c` litres in either of two pots with capacities `a` and
/// `b`, or `None` if there is none. Never panics.
///
/// Of two equally short plans it returns the one that fills pot 1 first, as the usual breadth-first
/// search does. `c = 0` takes no steps, and a pot may have capacity 0.
///
/// # Example
///
/// ```
/// use pots_lookup::solve;
///
/// const _: () = assert!(solve(3, 5, 4).unwrap().len() == 6);
/// assert_eq!(solve(u64::MAX, u64::MAX - 1, 1).unwrap().len(), 2);
/// assert_eq!(solve(5, 7, 8), None);
/// ```
#[inline(always)]
#[must_use]
pub const fn solve(a: u64, b: u64, c: u64) -> Option<Plan> {
    #[cfg(feature = "table")]
    let plan = crate::table::EMBEDDED.get_plan_or_empty(a, b, c);
    #[cfg(not(feature = "table"))]
    let plan = arithmetic::solve_either_or_empty(a, b, c);
    plan.into_solution(c)
}

/// Like [`solve`], under the rule of Exercism's "two-bucket": the first step fills `first`, and
/// no step may leave that pot empty with the other full. `c = 0` takes no steps. Never panics.
///
/// # Example
///
/// ```
/// use pots_lookup::{Pot, solve_starting_with};
///
/// assert_eq!(solve_starting_with(3, 5, 1, Pot::Two).unwrap().len(), 8);
/// let plan = solve_starting_with(2, 3, 3, Pot::One).unwrap();
/// assert_eq!(plan.to_string(), "2\nFILL(1)\nFILL(2)");
/// ```
#[inline]
#[must_use]
pub const fn solve_starting_with(a: u64, b: u64, c: u64, first: Pot) -> Option<Plan> {
    let [source, sink] = first.move_to_front([a, b]);
    if c == 0 {
        solve(a, b, c)
    } else if c == source {
        Some(Plan::from_chain([a, b], first, 1))
    } else if c == sink && source > 0 {
        Some(Plan::from_two_fills([a, b], first))
    } else if let Some(lengths) = arithmetic::compute_chain_lengths([a, b], Goal::Either(c)) {
        // The other chain is reachable only through the forbidden state.
        Some(Plan::from_chain([a, b], first, lengths[first.index()]))
    } else {
        None
    }
}

/// Two pots and a [`Goal`]. No method searches, allocates or panics.
///
/// # Example
///
/// ```
/// use pots_lookup::{Goal, Op, Pot, Puzzle};
///
/// const TEXTBOOK: Puzzle = Puzzle::new(4, 3, Goal::In(Pot::One, 2));
/// const _: () = assert!(TEXTBOOK.solve().unwrap().len() == 6);
/// assert_eq!(TEXTBOOK.steps_left([4, 2]), Some(2));
/// assert_eq!(TEXTBOOK.hint([4, 2]), Some(Op::Drop(Pot::One)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Puzzle {
    capacities: [u64; 2],
    goal: Goal,
}

impl Puzzle {
    /// Creates a puzzle in which pot 1 has capacity `a` and pot 2 has capacity `b`.
    #[inline]
    #[must_use]
    pub const fn new(a: u64, b: u64, goal: Goal) -> Self {
        Self { capacities: [a, b], goal }
    }

    /// Returns the capacities of pot 1 and pot 2.
    #[inline]
    #[must_use]
    pub const fn capacities(&self) -> [u64; 2] {
        self.capacities
    }

    /// Returns the goal.
    #[inline]
    #[must_use]
    pub const fn goal(&self) -> Goal {
        self.goal
    }

    /// A shortest plan from two empty pots, or `None` if there is none. Of several, it is the one
    /// found by a breadth-first search that tries [`Op::ALL`] in order.
    ///
    /// [`Goal::Either`] is answered by [`solve`], and any other goal by arithmetic in O(log) time.
    ///
    /// ```
    /// # use pots_lookup::{Goal, Puzzle};
    /// assert_eq!(Puzzle::new(11, 3, Goal::Total(13)).solve().unwrap().len(), 9);
    /// assert_eq!(Puzzle::new(3, 5, Goal::Both([2, 4])).solve(), None);
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn solve(&self) -> Option<Plan> {
        #[inline(never)]
        const fn solve_by_arithmetic(puzzle: &Puzzle) -> Option<Plan> {
            arithmetic::solve(puzzle.capacities, puzzle.goal)
        }
        match self.goal {
            Goal::Either(c) => solve(self.capacities[0], self.capacities[1], c),
            _ => solve_by_arithmetic(self),
        }
    }

    /// The two plans that [`solve`](Self::solve) chooses between: one always pours from pot 1,
    /// and the other from pot 2. `None` if the puzzle is impossible, or needs no pour.
    ///
    /// ```
    /// # use pots_lookup::{Goal, Puzzle};
    /// let chains = Puzzle::new(3, 5, Goal::Either(4)).chains().unwrap();
    /// assert_eq!(chains.map(|plan| plan.len()), [8, 6]);
    /// ```
    #[must_use]
    pub const fn chains(&self) -> Option<[Plan; 2]> {
        let Self { capacities, goal } = *self;
        match (
            arithmetic::solve_without_pour(capacities, goal),
            arithmetic::compute_chain_lengths(capacities, goal),
        ) {
            (None, Some([one, two])) => Some([
                Plan::from_chain(capacities, Pot::One, one),
                Plan::from_chain(capacities, Pot::Two, two),
            ]),
            _ => None,
        }
    }

    /// Returns the optimal step count from `levels` to the goal, in O(log) time. Returns `None` if
    /// the goal is unreachable, or if a level exceeds its pot's capacity.
    ///
    /// ```
    /// # use pots_lookup::{Goal, Puzzle};
    /// let puzzle = Puzzle::new(6, 9, Goal::Either(5));
    /// assert_eq!(puzzle.steps_left([0, 0]), None);
    /// assert_eq!(puzzle.steps_left([2, 3]), Some(1));
    /// ```
    #[must_use]
    pub fn steps_left(&self, levels: [u64; 2]) -> Option<u128> {
        if !self.is_valid_state(levels) {
            None
        } else if self.goal.is_met(levels) {
            Some(0)
        } else {
            hint::find_next_op(self.capacities, self.goal, levels).map(|(_, len)| len)
        }
    }

    /// Returns the first operation in [`Op::ALL`] that starts an optimal plan from `levels`, in
    /// O(log) time. Returns `None` at the goal, and wherever [`steps_left`](Self::steps_left) does.
    ///
    /// Following the hints from two empty pots gives the plan of [`solve`](Self::solve).
    ///
    /// ```
    /// # use pots_lookup::{Goal, Op, Pot, Puzzle};
    /// assert_eq!(Puzzle::new(3, 5, Goal::Either(4)).hint([2, 5]), Some(Op::Pour(Pot::Two)));
    /// ```
    #[must_use]
    pub fn hint(&self, levels: [u64; 2]) -> Option<Op> {
        if !self.is_valid_state(levels) || self.goal.is_met(levels) {
            return None;
        }
        hint::find_next_op(self.capacities, self.goal, levels).map(|(op, _)| op)
    }

    fn is_valid_state(&self, [one, two]: [u64; 2]) -> bool {
        one <= self.capacities[0] && two <= self.capacities[1]
    }
}
