//! A map from a positive sum to its minimum term count, stored as a hash map or as an array.

use hashbrown::HashMap;

use crate::limits::AllocationError;

pub enum TermCountMap {
    Hashed(HashMap<Key, u32>),
    Dense(DenseMap),
}

/// A sum has at most 71 bits. A `u128` key would double the size of an entry.
#[derive(PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))]
pub struct Key(u64, u32);

impl Key {
    #[inline]
    fn new(sum: u128) -> Self {
        Self(sum as u64, (sum >> 64) as u32)
    }
}

/// Page faults dominate the time of a large table, so this layout minimizes the touched memory.
pub struct DenseMap {
    /// One bit per sum. The BFS reads only this bitset, which stays in the cache.
    is_present: Vec<u64>,
    /// The low and high 16 bits of each term count. Few tables need the high half.
    low: Vec<u16>,
    high: Vec<u16>,
    uses_high: bool,
}

impl DenseMap {
    #[inline(always)]
    fn get(&self, sum: usize) -> Option<u32> {
        if self.is_present.get(sum / 64)? & 1 << (sum % 64) == 0 {
            return None;
        }
        let high = if self.uses_high { self.high[sum] } else { 0 };
        Some(u32::from(high) << u16::BITS | u32::from(self.low[sum]))
    }

    #[inline(always)]
    fn try_insert(&mut self, sum: usize, term_count: u32) -> bool {
        if self.is_present[sum / 64] & 1 << (sum % 64) != 0 {
            return false;
        }
        self.is_present[sum / 64] |= 1 << (sum % 64);
        self.low[sum] = term_count as u16;
        if term_count > u16::MAX.into() {
            self.high[sum] = (term_count >> u16::BITS) as u16;
            self.uses_high = true;
        }
        true
    }
}

impl Default for TermCountMap {
    fn default() -> Self {
        Self::Hashed(HashMap::new())
    }
}

impl TermCountMap {
    /// The bytes per hash map slot, and the approximate bytes per sum in an array.
    pub const SLOT_BYTES: usize = size_of::<(Key, u32)>() + 1;
    pub const DENSE_BYTES: usize = 2 * size_of::<u16>();

    pub fn new_hashed(capacity: usize) -> Result<Self, AllocationError> {
        let mut map = HashMap::new();
        map.try_reserve(capacity).or(Err(AllocationError))?;
        Ok(Self::Hashed(map))
    }

    pub fn new_dense(sum_count: usize) -> Result<Self, AllocationError> {
        Ok(Self::Dense(DenseMap {
            is_present: bytemuck::try_zeroed_vec(sum_count.div_ceil(64))
                .or(Err(AllocationError))?,
            low: bytemuck::try_zeroed_vec(sum_count).or(Err(AllocationError))?,
            high: bytemuck::try_zeroed_vec(sum_count).or(Err(AllocationError))?,
            uses_high: false,
        }))
    }

    #[inline]
    pub fn count_bytes(&self) -> usize {
        match self {
            Self::Hashed(map) => map.allocation_size(),
            Self::Dense(dense) => {
                dense.low.len() * Self::DENSE_BYTES + size_of_val(&dense.is_present[..])
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, sum: u128) -> Option<u32> {
        match self {
            Self::Hashed(map) => map.get(&Key::new(sum)).copied(),
            Self::Dense(dense) => dense.get(sum.try_into().ok()?),
        }
    }

    /// Returns false if `sum` is already present.
    #[inline(always)]
    pub fn try_insert(&mut self, sum: u128, term_count: u32) -> bool {
        match self {
            Self::Hashed(map) => map.try_insert(Key::new(sum), term_count).is_ok(),
            Self::Dense(dense) => dense.try_insert(sum as usize, term_count),
        }
    }
}
