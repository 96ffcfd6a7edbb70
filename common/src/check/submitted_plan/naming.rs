//! The names of pots.

use super::lexer::TokenKind;

/// How a bare number, as in `fill 3`, identifies a pot. One naming applies to a whole text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PotNaming {
    Index,
    Capacity,
    IndexFromZero,
}

impl PotNaming {
    pub const ALL: [Self; 3] = [Self::Index, Self::Capacity, Self::IndexFromZero];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Index => "index",
            Self::Capacity => "capacity",
            Self::IndexFromZero => "index0",
        }
    }

    pub fn get_description(self) -> &'static str {
        match self {
            Self::Index => "an index from 1",
            Self::Capacity => "a capacity",
            Self::IndexFromZero => "an index from 0",
        }
    }
}

/// Returns the index of the pot that `token` names, if it names exactly one.
#[inline(always)]
pub fn resolve_pot(token: TokenKind, naming: PotNaming, capacities: &[u64]) -> Option<u8> {
    const FIRST_OF_XYZ: u64 = (b'x' - b'a') as u64;
    let index = match (token, naming, capacities) {
        (TokenKind::Number(number), PotNaming::Index, _) => number.checked_sub(1)?,
        (TokenKind::Number(number), PotNaming::IndexFromZero, _) => number,
        (TokenKind::Number(litres) | TokenKind::Capacity(litres), ..) => {
            find_unique_pot(capacities, litres)?
        }
        (TokenKind::Letter(letter @ FIRST_OF_XYZ..), ..) if capacities.len() <= 3 => {
            letter - FIRST_OF_XYZ
        }
        (TokenKind::Letter(letter), ..) => letter,
        (TokenKind::Large, _, &[a, b]) => find_unique_pot(capacities, a.max(b))?,
        (TokenKind::Small, _, &[a, b]) => find_unique_pot(capacities, a.min(b))?,
        _ => return None,
    };
    (index < capacities.len() as u64).then_some(index as u8)
}

fn find_unique_pot(capacities: &[u64], litres: u64) -> Option<u64> {
    let mut matches = (0..).zip(capacities).filter(|&(_, &capacity)| capacity == litres);
    let (index, _) = matches.next()?;
    matches.next().is_none().then_some(index)
}
