//! A sequence of operations in constant space.

use core::fmt;
use core::hash::{Hash, Hasher};

use crate::chain::Chain;
use crate::format::Path;
use crate::op::{Op, Pot, Step};

/// A sequence of operations from two empty pots. It takes 64 bytes at any length.
///
/// [`solve`](crate::solve) returns an optimal plan. [`Puzzle::chains`](crate::Puzzle::chains) also
/// returns the plan that starts with the other pot, which may be longer.
///
/// It displays in POJ 3414's output format: the step count, then one operation per line, with no
/// final newline. Plans are equal if they have the same capacities and operations.
///
/// # Example
///
/// ```
/// let plan = pots_lookup::solve(3, 5, 2).unwrap();
/// assert_eq!(plan.to_string(), "2\nFILL(2)\nPOUR(2,1)");
/// ```
#[derive(Clone, Copy)]
pub struct Plan {
    capacities: [u64; 2],
    source: Pot,
    len: u128,
    rounds: Rounds,
    /// The drop bits read from a table, as in [`Path::drop_bits`].
    stored_drop_bits: u128,
}

#[derive(Clone, Copy)]
enum Rounds {
    Stored,
    /// Computed on demand.
    Computed,
    /// The only optimal plan that follows no chain: fill the source, then fill the sink.
    FillBoth,
}

impl Plan {
    #[inline]
    pub(crate) const fn from_table_path(
        [a, b]: [u8; 2],
        Path { source, len, drop_bits }: Path,
    ) -> Self {
        let capacities = [a as u64, b as u64];
        Self {
            capacities,
            source,
            len: len as u128,
            rounds: Rounds::Stored,
            stored_drop_bits: drop_bits,
        }
    }

    #[inline]
    pub(crate) const fn from_chain(capacities: [u64; 2], source: Pot, len: u128) -> Self {
        Self { capacities, source, len, rounds: Rounds::Computed, stored_drop_bits: 0 }
    }

    #[inline]
    pub(crate) const fn from_two_fills(capacities: [u64; 2], first: Pot) -> Self {
        Self { rounds: Rounds::FillBoth, ..Self::from_chain(capacities, first, 2) }
    }

    /// Maps the empty plan, which the table and the arithmetic return for an impossible puzzle, to
    /// `None`. A single conversion lets a query compile without a branch, which would be
    /// mispredicted for a quarter of all puzzles.
    #[inline]
    pub(crate) const fn into_solution(self, c: u64) -> Option<Self> {
        if c == 0 || !self.is_empty() { Some(self) } else { None }
    }

    /// The number of operations, in O(1). It can exceed `u64::MAX`.
    ///
    /// ```
    /// # use pots_lookup::solve;
    /// assert_eq!(solve(99, 100, 50).unwrap().len(), 196);
    /// ```
    #[inline]
    #[must_use]
    pub const fn len(&self) -> u128 {
        self.len
    }

    /// Returns whether the plan has no steps, as when `c` is 0.
    ///
    /// ```
    /// # use pots_lookup::solve;
    /// assert!(solve(3, 5, 0).unwrap().is_empty());
    /// ```
    #[inline]
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns the capacities of pot 1 and pot 2.
    ///
    /// ```
    /// # use pots_lookup::solve;
    /// assert_eq!(solve(3, 5, 4).unwrap().capacities(), [3, 5]);
    /// ```
    #[inline]
    #[must_use]
    pub const fn capacities(&self) -> [u64; 2] {
        self.capacities
    }

    /// Returns the pot that is filled first, or `None` for an empty plan. It is the source of every
    /// pour.
    ///
    /// ```
    /// # use pots_lookup::{Pot, solve};
    /// assert_eq!(solve(3, 5, 4).unwrap().first_pot(), Some(Pot::Two));
    /// ```
    #[inline]
    #[must_use]
    pub const fn first_pot(&self) -> Option<Pot> {
        if self.is_empty() { None } else { Some(self.source) }
    }

    /// The step at `index`, counted from 0, in O(1). `None` past the end.
    ///
    /// ```
    /// # use pots_lookup::solve;
    /// let (a, c) = (1_000_000_000_000_000_000, 500_000_000_000_000_000);
    /// let plan = solve(a, a - 1, c).unwrap();
    /// assert!(plan.step(plan.len() - 1).unwrap().levels.contains(&c));
    /// assert_eq!(plan.step(plan.len()), None);
    /// ```
    #[inline]
    #[must_use]
    pub const fn step(&self, index: u128) -> Option<Step> {
        if index >= self.len {
            None
        } else if self.is_two_fills() && index == 1 {
            Some(Step { op: Op::Fill(self.source.other()), levels: self.capacities })
        } else {
            Some(self.get_chain().compute_step(index / 2, index % 2 == 1))
        }
    }

    #[inline]
    pub(crate) const fn get_chain(&self) -> Chain {
        Chain { capacities: self.capacities, source: self.source }
    }

    #[inline]
    pub(crate) const fn is_two_fills(&self) -> bool {
        matches!(self.rounds, Rounds::FillBoth)
    }

    /// Bit `i` is set if round `64 * word_index + i` is a drop. Bits past the plan's end are
    /// unspecified.
    #[inline(always)] // A call would force the iterator that holds the plan out of registers.
    pub(crate) fn get_drop_bits(&self, word_index: u64) -> u64 {
        match self.rounds {
            Rounds::Stored if word_index == 0 => self.stored_drop_bits as u64,
            Rounds::Stored => (self.stored_drop_bits >> u64::BITS) as u64,
            // Round 0 is never a drop. This arm also avoids a division by zero for capacities of 0.
            _ if self.len <= 2 => 0,
            _ => self.get_chain().compute_drop_bits(u128::from(word_index) * u128::from(u64::BITS)),
        }
    }

    /// Returns the fields that determine the operations, which are equal for stored and computed
    /// plans.
    fn get_comparison_key(&self) -> ([u64; 2], Pot, u128, bool) {
        (self.capacities, self.source, self.len, self.is_two_fills())
    }
}

impl PartialEq for Plan {
    fn eq(&self, other: &Self) -> bool {
        self.get_comparison_key() == other.get_comparison_key()
    }
}

impl Eq for Plan {}

impl Hash for Plan {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.get_comparison_key().hash(state);
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan")
            .field("capacities", &self.capacities)
            .field("source", &self.source)
            .field("len", &self.len)
            .field("fills_both", &self.is_two_fills())
            .finish()
    }
}
