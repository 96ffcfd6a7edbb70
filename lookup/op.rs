//! The rules of the puzzle: the pots, the six operations, and their effects.

use core::{fmt, str::FromStr};

/// One of the two pots.
///
/// # Example
///
/// ```
/// use pots_lookup::Pot;
///
/// assert_eq!(Pot::One.to_string(), "1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pot {
    /// The pot of `a` litres.
    One,
    /// The pot of `b` litres.
    Two,
}

impl Pot {
    /// Both pots, in order.
    ///
    /// ```
    /// # use pots_lookup::Pot;
    /// assert_eq!(Pot::ALL.map(Pot::index), [0, 1]);
    /// ```
    pub const ALL: [Self; 2] = [Self::One, Self::Two];

    /// The pot that this one pours into.
    ///
    /// ```
    /// # use pots_lookup::Pot;
    /// assert_eq!(Pot::One.other(), Pot::Two);
    /// ```
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// Returns this pot's index in a pair of levels or capacities.
    ///
    /// ```
    /// # use pots_lookup::Pot;
    /// assert_eq!([3, 5][Pot::Two.index()], 5);
    /// ```
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Reorders a pair from [pot 1, pot 2] to [this pot, the other], or back.
    #[inline]
    pub(crate) const fn move_to_front(self, [one, two]: [u64; 2]) -> [u64; 2] {
        match self {
            Self::One => [one, two],
            Self::Two => [two, one],
        }
    }
}

impl fmt::Display for Pot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.index() + 1).fmt(f)
    }
}

/// An operation. It displays in POJ 3414's output format, and parses from exactly that format.
///
/// # Example
///
/// ```
/// use pots_lookup::{Op, Pot};
///
/// assert_eq!(Op::Fill(Pot::One).to_string(), "FILL(1)");
/// assert_eq!("POUR(2,1)".parse(), Ok(Op::Pour(Pot::Two)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Op {
    /// Fills the pot from the tap.
    Fill(Pot),
    /// Empties the pot down the drain.
    Drop(Pot),
    /// Pours the pot into the other, until the source is empty or the other pot is full.
    Pour(Pot),
}

impl Op {
    /// The six operations, in tie-breaking order.
    ///
    /// ```
    /// # use pots_lookup::Op;
    /// assert_eq!(Op::ALL[0].as_str(), "FILL(1)");
    /// ```
    pub const ALL: [Self; 6] = [
        Self::Fill(Pot::One),
        Self::Fill(Pot::Two),
        Self::Drop(Pot::One),
        Self::Drop(Pot::Two),
        Self::Pour(Pot::One),
        Self::Pour(Pot::Two),
    ];

    /// Returns this operation's index in [`Op::ALL`].
    ///
    /// ```
    /// # use pots_lookup::Op;
    /// assert_eq!(Op::ALL.map(Op::index), [0, 1, 2, 3, 4, 5]);
    /// ```
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        // A `match` would compile to an unpredictable branch.
        let kind =
            matches!(self, Self::Drop(_)) as usize + 2 * matches!(self, Self::Pour(_)) as usize;
        2 * kind + self.pot().index()
    }

    /// The pot that is filled, emptied or poured from.
    ///
    /// ```
    /// # use pots_lookup::{Op, Pot};
    /// assert_eq!(Op::Pour(Pot::Two).pot(), Pot::Two);
    /// ```
    #[inline]
    #[must_use]
    pub const fn pot(self) -> Pot {
        let (Self::Fill(pot) | Self::Drop(pot) | Self::Pour(pot)) = self;
        pot
    }

    /// Returns the levels after applying this operation to `levels`.
    ///
    /// ```
    /// # use pots_lookup::{Op, Pot};
    /// let (capacities, levels) = ([3, 5], [0, 5]);
    /// assert_eq!(Op::Pour(Pot::Two).apply(capacities, levels), [3, 2]);
    /// ```
    #[inline]
    #[must_use]
    pub const fn apply(self, capacities: [u64; 2], levels: [u64; 2]) -> [u64; 2] {
        let pot = self.pot();
        let [capacity, other_capacity] = pot.move_to_front(capacities);
        let [level, other_level] = pot.move_to_front(levels);
        pot.move_to_front(match self {
            Self::Fill(_) => [capacity, other_level],
            Self::Drop(_) => [0, other_level],
            Self::Pour(_) => {
                apply_pour([level, other_level], other_capacity.saturating_sub(other_level))
            }
        })
    }

    /// Returns this operation in POJ 3414's output format.
    ///
    /// ```
    /// # use pots_lookup::{Op, Pot};
    /// assert_eq!(Op::Drop(Pot::Two).as_str(), "DROP(2)");
    /// ```
    #[inline]
    #[must_use]
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Fill(Pot::One) => "FILL(1)",
            Self::Fill(Pot::Two) => "FILL(2)",
            Self::Drop(Pot::One) => "DROP(1)",
            Self::Drop(Pot::Two) => "DROP(2)",
            Self::Pour(Pot::One) => "POUR(1,2)",
            Self::Pour(Pot::Two) => "POUR(2,1)",
        }
    }
}

/// Returns the levels after pouring the first pot into the second, which has `free_capacity` left.
#[inline]
pub(crate) const fn apply_pour([from, into]: [u64; 2], free_capacity: u64) -> [u64; 2] {
    [
        from.saturating_sub(free_capacity),
        into + if from < free_capacity { from } else { free_capacity },
    ]
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Op {
    type Err = ParseOpError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseOpError> {
        Self::ALL.into_iter().find(|op| op.as_str() == text).ok_or(ParseOpError)
    }
}

/// The text is not one of the six operations.
///
/// # Example
///
/// ```
/// let error = "POUR(1,1)".parse::<pots_lookup::Op>().unwrap_err();
/// assert!(error.to_string().starts_with("expected FILL(1), "));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParseOpError;

impl fmt::Display for ParseOpError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected FILL(1), FILL(2), DROP(1), DROP(2), POUR(1,2) or POUR(2,1)")
    }
}

impl core::error::Error for ParseOpError {}

/// An operation and its resulting levels.
///
/// # Example
///
/// ```
/// use pots_lookup::{Op, Pot, Step, solve};
///
/// let first = solve(3, 5, 4).unwrap().step(0);
/// assert_eq!(first, Some(Step { op: Op::Fill(Pot::Two), levels: [0, 5] }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Step {
    /// The operation.
    pub op: Op,
    /// The levels of pot 1 and pot 2 after the operation.
    pub levels: [u64; 2],
}
