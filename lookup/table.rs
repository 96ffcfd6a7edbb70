//! Zero-copy access to a table file.

use core::fmt;

use crate::arithmetic;
use crate::format::{self, CAPACITY_LIMIT, COUNT_BYTES, HEADER_BYTES, ROUNDS_BYTES};
use crate::plan::Plan;

/// The embedded table. The tests verify its checksum: doing so here would add seconds to each
/// build.
#[cfg(feature = "table")]
pub(crate) const EMBEDDED: Table<'static> = {
    const INVALID_FILE_MESSAGE: &str = "data/pots.bin is corrupt, or is not for capacities up to \
        100: run `cargo run -p pots-generator -- generate`";
    /// A static, so that a program contains the bytes once, however many crates inline a query.
    static FILE: [u8; format::compute_file_size(format::EMBEDDED_CAPACITY as usize)] =
        match include_bytes!("../data/pots.bin").split_first_chunk() {
            Some((file, [])) => *file,
            _ => panic!("{}", INVALID_FILE_MESSAGE),
        };
    match Table::parse_layout(&FILE) {
        Ok((table, _)) => table,
        Err(_) => panic!("{}", INVALID_FILE_MESSAGE),
    }
};

/// A table file written by `pots-gen generate`, read in place.
///
/// [`solve`](crate::solve) needs none of this: it has its own table.
///
/// # Example
///
/// ```
/// use pots_lookup::Table;
///
/// let bytes = std::fs::read("data/pots.bin")?;
/// let table = Table::from_bytes(&bytes)?;
/// assert_eq!(table.solve(3, 5, 4)?, pots_lookup::solve(3, 5, 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Table<'a> {
    max_capacity: u8,
    rounds: &'a [[u8; ROUNDS_BYTES]],
    entries: &'a [u8],
}

impl<'a> Table<'a> {
    /// Opens a table. `bytes` needs no alignment. Neither this function nor any query panics.
    ///
    /// The checksum detects corruption, not forgery: `pots-gen verify` checks the plans.
    ///
    /// # Errors
    ///
    /// The first check that fails, of magic, version, capacity, size and checksum.
    ///
    /// # Example
    ///
    /// ```
    /// # use pots_lookup::{Table, TableError};
    /// assert_eq!(Table::from_bytes(b"3 5 4\n"), Err(TableError::Magic));
    /// ```
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, TableError> {
        let (table, stored) = Self::parse_layout(bytes)?;
        let computed = format::compute_checksum(&bytes[HEADER_BYTES..]);
        if stored == computed { Ok(table) } else { Err(TableError::Checksum { stored, computed }) }
    }

    /// Validates everything except the checksum, and returns the table with its stored checksum.
    const fn parse_layout(bytes: &'a [u8]) -> Result<(Self, u32), TableError> {
        if !matches!(bytes.first_chunk(), Some(&format::MAGIC)) {
            return Err(TableError::Magic);
        }
        let Some((header, payload)) = bytes.split_first_chunk::<HEADER_BYTES>() else {
            return Err(TableError::Size { expected: HEADER_BYTES, found: bytes.len() });
        };
        let [_, _, _, _, v0, v1, m0, m1, checksum @ ..] = *header;
        let version = u16::from_le_bytes([v0, v1]);
        let max = u16::from_le_bytes([m0, m1]);
        if version != format::VERSION {
            return Err(TableError::Version { found: version });
        }
        if max == 0 || max > CAPACITY_LIMIT as u16 {
            return Err(TableError::Capacity { found: max });
        }
        let expected = format::compute_file_size(max as usize);
        if bytes.len() != expected {
            return Err(TableError::Size { expected, found: bytes.len() });
        }
        let rounds_bytes = format::count_pairs(max as usize) * ROUNDS_BYTES;
        let (rounds, entries) = payload.split_at(COUNT_BYTES + rounds_bytes);
        let table = Self {
            max_capacity: max as u8,
            rounds: rounds.split_at(COUNT_BYTES).1.as_chunks().0,
            entries: entries.split_at(COUNT_BYTES).1,
        };
        Ok((table, u32::from_le_bytes(checksum)))
    }

    /// The largest capacity that the table covers.
    ///
    /// ```
    /// # let bytes = std::fs::read("data/pots.bin")?;
    /// assert_eq!(pots_lookup::Table::from_bytes(&bytes)?.max_capacity(), 100);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn max_capacity(&self) -> u64 {
        self.max_capacity as u64
    }

    /// Answers as [`solve`](crate::solve) does, in O(1): `Ok(None)` means impossible.
    ///
    /// # Errors
    ///
    /// [`NotInTable`] if a capacity is above [`max_capacity`](Self::max_capacity).
    ///
    /// # Example
    ///
    /// ```
    /// # let bytes = std::fs::read("data/pots.bin")?;
    /// let table = pots_lookup::Table::from_bytes(&bytes)?;
    /// assert_eq!(table.solve(6, 9, 5), Ok(None));
    /// assert!(table.solve(101, 9, 5).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn solve(&self, a: u64, b: u64, c: u64) -> Result<Option<Plan>, NotInTable> {
        if a > self.max_capacity() || b > self.max_capacity() {
            return Err(NotInTable { max_capacity: self.max_capacity() });
        }
        Ok(self.get_plan_or_empty(a, b, c).into_solution(c))
    }

    /// Returns the stored plan, or the computed plan for a puzzle that has no entry.
    #[inline(always)]
    pub(crate) const fn get_plan_or_empty(&self, a: u64, b: u64, c: u64) -> Plan {
        let (smaller, larger) = if a < b { (a, b) } else { (b, a) };
        // `wrapping_sub(1)` maps 0 to `u64::MAX`, so one comparison rejects a zero capacity, a zero
        // `c`, and a `c` above the larger capacity.
        let smaller_index = smaller.wrapping_sub(1);
        let c_index = c.wrapping_sub(1);
        let max_index = if smaller_index > c_index { smaller_index } else { c_index };
        if larger > self.max_capacity() || max_index >= larger {
            return arithmetic::solve_either_or_empty(a, b, c);
        }
        let (pair, entry) = format::locate_entry(smaller as usize, larger as usize, c as usize);
        // `pair` is always in range. The compiler can remove this test if the caller reads only the
        // length, which it could not do for a bounds check.
        let rounds = if pair < self.rounds.len() { self.rounds[pair] } else { [0; ROUNDS_BYTES] };
        let [a, b, c] = [a as u8, b as u8, c as u8];
        let path =
            format::decode_entry(self.entries[entry], u128::from_le_bytes(rounds), [a, b, c]);
        Plan::from_table_path([a, b], path)
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("max_capacity", &self.max_capacity).finish_non_exhaustive()
    }
}

/// A capacity exceeds the range of a [`Table`]. The puzzle may still be solvable.
///
/// # Example
///
/// ```
/// # let bytes = std::fs::read("data/pots.bin")?;
/// let table = pots_lookup::Table::from_bytes(&bytes)?;
/// assert_eq!(table.solve(300, 500, 400).unwrap_err().max_capacity, 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NotInTable {
    /// The largest capacity that the table covers.
    pub max_capacity: u64,
}

impl fmt::Display for NotInTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "not in this table, which covers capacities up to {}", self.max_capacity)
    }
}

impl core::error::Error for NotInTable {}

/// Why [`Table::from_bytes`] refused a file.
///
/// # Example
///
/// ```
/// use pots_lookup::{Table, TableError};
///
/// let bytes = std::fs::read("data/pots.bin")?;
/// assert!(matches!(Table::from_bytes(&bytes[..999]), Err(TableError::Size { found: 999, .. })));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableError {
    /// The bytes do not start with `POTS`.
    Magic,
    /// The format version is not one that this release reads.
    Version {
        /// The version in the header.
        found: u16,
    },
    /// The largest capacity is not one that the format holds.
    Capacity {
        /// The capacity in the header.
        found: u16,
    },
    /// The file is truncated, or has trailing bytes.
    Size {
        /// The size that the header specifies, or the size of the header itself.
        expected: usize,
        /// The actual size.
        found: usize,
    },
    /// The payload is corrupt.
    Checksum {
        /// The checksum in the header.
        stored: u32,
        /// The checksum of the payload.
        computed: u32,
    },
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Magic => f.write_str("wrong magic: expected a file that starts with POTS"),
            Self::Version { found } => {
                write!(f, "expected format version {}, found {found}", format::VERSION)
            }
            Self::Capacity { found } => {
                write!(f, "expected a maximum capacity of 1 to {CAPACITY_LIMIT}, found {found}")
            }
            Self::Size { expected, found } if found < expected => {
                write!(f, "truncated file: expected {expected} bytes, found {found}")
            }
            Self::Size { expected, .. } => {
                write!(f, "expected {expected} bytes, found trailing bytes after them")
            }
            Self::Checksum { stored, computed } => {
                write!(f, "wrong checksum: the header has {stored:08x}, the payload {computed:08x}")
            }
        }
    }
}

impl core::error::Error for TableError {}
