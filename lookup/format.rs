//! The table file format, shared with the generator. Not a stable interface.
//!
//! `docs/how-it-works.md` specifies the layout. Each pair of capacities is stored once, ordered by
//! larger and then smaller capacity. A pair has one word of *rounds*, and one *entry* for each C.

use crc::{CRC_32_ISO_HDLC, Crc};

use crate::op::Pot;

pub const MAGIC: [u8; 4] = *b"POTS";
pub const VERSION: u16 = 1;

/// The largest capacity whose longest plan, 254 steps, fits in an entry.
pub const CAPACITY_LIMIT: u8 = 129;
/// The largest capacity in the table that the library embeds.
pub const EMBEDDED_CAPACITY: u8 = 100;

/// Magic, version, largest capacity and checksum.
pub const HEADER_BYTES: usize = 12;
/// bincode puts a `u64` count before each of the payload's two sequences.
pub const COUNT_BYTES: usize = size_of::<u64>();
pub const ROUNDS_BYTES: usize = size_of::<u128>();

pub const IMPOSSIBLE: u8 = 0;
const ONE_FILL: u8 = 1;
/// Every other step count is even, so an entry's lowest bit can store which pot is filled first.
const LARGER_FIRST: u8 = 1;

/// The step count for each entry value. A lookup is faster than computing it.
const LENGTHS: [u8; 256] = {
    let mut lengths = [0; _];
    let mut entry = 0;
    while entry < lengths.len() {
        lengths[entry] = entry as u8 & !LARGER_FIRST;
        entry += 1;
    }
    lengths[ONE_FILL as usize] = 1;
    lengths
};

pub fn compute_checksum(payload: &[u8]) -> u32 {
    static CRC: Crc<u32, crc::Table<16>> = Crc::<u32, crc::Table<16>>::new(&CRC_32_ISO_HDLC);
    CRC.checksum(payload)
}

/// Returns the number of stored pairs with capacities up to `max_capacity`.
#[inline]
pub const fn count_pairs(max_capacity: usize) -> usize {
    max_capacity * (max_capacity + 1) / 2
}

/// Returns the number of entries for capacities up to `max_capacity`.
#[inline]
pub const fn count_entries(max_capacity: usize) -> usize {
    max_capacity * (max_capacity + 1) * (2 * max_capacity + 1) / 6
}

pub const fn compute_file_size(max_capacity: usize) -> usize {
    HEADER_BYTES
        + 2 * COUNT_BYTES
        + count_pairs(max_capacity) * ROUNDS_BYTES
        + count_entries(max_capacity)
}

/// Returns the index of a puzzle's rounds and the index of its entry.
#[inline]
pub(crate) const fn locate_entry(smaller: usize, larger: usize, c: usize) -> (usize, usize) {
    /// The first entry index for each larger capacity. A lookup is faster than `count_entries`.
    const ROW_STARTS: [u32; CAPACITY_LIMIT as usize + 1] = {
        let mut starts = [0; _];
        let mut larger = 1;
        while larger < starts.len() {
            starts[larger] = count_entries(larger - 1) as u32;
            larger += 1;
        }
        starts
    };
    let entry = ROW_STARTS[larger] as usize + (smaller - 1) * larger + c - 1;
    (count_pairs(larger - 1) + smaller - 1, entry)
}

/// A prefix of one of the two chains. The path of an impossible puzzle has length 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path {
    pub source: Pot,
    pub len: u8,
    /// Bit `i` is set if round `i` is a drop. Bits past the end of the path are unspecified.
    pub drop_bits: u128,
}

/// Converts between stored rounds (a set bit acts on the larger pot) and drop bits, in either
/// direction. Round 0 is always a fill, and is stored as 0.
#[inline]
pub const fn orient_rounds(rounds: u128, is_larger_first: bool) -> u128 {
    rounds ^ ((is_larger_first as u128).wrapping_neg() << 1)
}

/// Returns the entry for `path`, in a puzzle whose larger pot is pot 1.
#[inline]
pub const fn encode_entry(path: Path) -> u8 {
    match path.source {
        Pot::One => path.len | LARGER_FIRST,
        Pot::Two => path.len,
    }
}

/// Decodes the path of puzzle `[a, b, c]` from its `entry` and its pair's `rounds`.
///
/// | Entry | Puzzle | The pot to fill first |
/// |---|---|---|
/// | 1 | C = A | 1 |
/// | 1 | C ≠ A | 2 |
/// | odd | 2C = B | 1, because the chains are equally long |
/// | odd | any other | the larger |
/// | even | any | the smaller |
///
/// The code is branchless, because these conditions are unpredictable.
#[inline]
pub const fn decode_entry(entry: u8, rounds: u128, [a, b, c]: [u8; 3]) -> Path {
    let is_one_fill = entry == ONE_FILL;
    let is_larger_first = entry & LARGER_FIRST != 0;
    let is_tie = is_larger_first & (c.wrapping_mul(2) == b);
    let is_from_pot_two =
        (is_one_fill & (c != a)) | (!is_one_fill & !is_tie & (is_larger_first == (b > a)));
    Path {
        source: if is_from_pot_two { Pot::Two } else { Pot::One },
        len: LENGTHS[entry as usize],
        drop_bits: orient_rounds(rounds, is_from_pot_two == (b > a)),
    }
}
