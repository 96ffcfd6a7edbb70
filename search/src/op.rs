//! The operations, and their text.

use std::fmt;
use std::str::FromStr;

/// An operation. Its pots are counted from 0. It displays with them counted from 1, and parses
/// from exactly that text.
///
/// # Example
///
/// ```
/// use pots_search::Op;
///
/// assert_eq!(Op::Fill(0).to_string(), "FILL(1)");
/// assert_eq!("POUR(3,1)".parse(), Ok(Op::Pour(2, 0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Op {
    /// Fills the pot from the tap.
    Fill(u8),
    /// Empties the pot down the drain.
    Drop(u8),
    /// Pours the first pot into the second, until the first is empty or the second is full.
    Pour(u8, u8),
}

impl Op {
    /// Returns the operation's pots. For a fill or a drop, both elements are the same pot.
    #[inline]
    pub(crate) fn get_pots(self) -> [u8; 2] {
        match self {
            Self::Fill(pot) | Self::Drop(pot) => [pot, pot],
            Self::Pour(from, into) => [from, into],
        }
    }

    /// Returns the operation that moves water in the opposite direction.
    #[inline]
    pub(crate) fn to_reverse(self) -> Self {
        match self {
            Self::Fill(pot) => Self::Drop(pot),
            Self::Drop(pot) => Self::Fill(pot),
            Self::Pour(from, into) => Self::Pour(into, from),
        }
    }

    #[inline]
    pub(crate) fn shares_pot_with(self, other: Self) -> bool {
        self.get_pots().iter().any(|pot| other.get_pots().contains(pot))
    }
}

/// Returns the volume that a pour moves from a pot at `level` into a pot with `free_capacity`.
#[inline(always)]
pub(crate) fn compute_poured_volume(level: u64, free_capacity: u64) -> u64 {
    level.min(free_capacity)
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let to_number = |pot: u8| u16::from(pot) + 1;
        match *self {
            Self::Fill(pot) => write!(f, "FILL({})", to_number(pot)),
            Self::Drop(pot) => write!(f, "DROP({})", to_number(pot)),
            Self::Pour(from, into) => write!(f, "POUR({},{})", to_number(from), to_number(into)),
        }
    }
}

impl FromStr for Op {
    type Err = ParseOpError;

    fn from_str(text: &str) -> Result<Self, ParseOpError> {
        let text = text.strip_suffix(')').ok_or(ParseOpError)?;
        match text.split_at_checked("FILL(".len()) {
            Some(("FILL(", pot)) => Ok(Self::Fill(parse_pot(pot)?)),
            Some(("DROP(", pot)) => Ok(Self::Drop(parse_pot(pot)?)),
            Some(("POUR(", pots)) => {
                let (from, into) = pots.split_once(',').ok_or(ParseOpError)?;
                Ok(Self::Pour(parse_pot(from)?, parse_pot(into)?))
            }
            _ => Err(ParseOpError),
        }
    }
}

/// Converts a one-based `number`, with no sign or leading zero, to a pot index.
fn parse_pot(number: &str) -> Result<u8, ParseOpError> {
    if number.starts_with(['0', '+']) {
        return Err(ParseOpError);
    }
    let number: u16 = number.parse().or(Err(ParseOpError))?;
    u8::try_from(number - 1).or(Err(ParseOpError))
}

/// The text is not that of an [`Op`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("expected FILL(i), DROP(i) or POUR(i,j), with the pots counted from 1")]
#[non_exhaustive]
pub struct ParseOpError;
