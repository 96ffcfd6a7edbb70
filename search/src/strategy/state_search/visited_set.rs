//! The visited set of a search: a hash set while it is small, then a bitset.

use hashbrown::HashSet;

use super::search_tree::Node;
use super::state_space::{Face, StateSpace, Word};
use crate::limits::AllocationError;

/// A bitset is faster than hashing, but its page faults take time. The search switches to the
/// bitset once that is at most this many times as large as the hash set.
const MAX_BITSET_TO_HASH_RATIO: usize = 64;

pub struct VisitedSet<W> {
    hashed: HashSet<W>,
    /// One bit per state of each face, or empty while the states are hashed. A state on several
    /// faces is marked on each.
    bitset: Vec<u64>,
    faces: Vec<FaceBits>,
    /// The size of `bitset`, if it fits within the memory limit.
    bitset_bytes: Option<usize>,
    bytes: usize,
    capacity: usize,
}

enum Representation {
    Hashed { bytes: usize, capacity: usize },
    Bitset { bytes: usize },
}

/// The index of a state within a face is the state with the bit field of that face's pot removed.
#[derive(Clone, Copy)]
struct FaceBits {
    first_bit: u64,
    low_mask: u64,
    field_bits: u32,
}

impl<W: Word> VisitedSet<W> {
    /// `max_bytes` is the limit of the whole search. Call [`Self::reserve`] before any other
    /// method.
    pub fn new(space: &StateSpace, max_bytes: usize) -> Self {
        let mut faces = Vec::new();
        let mut bitset_bytes = None;
        if space.bit_count <= 56 && space.fields.len() <= 32 {
            let mut first_bit = 0;
            for field in space.fields.iter().flat_map(|field| [field; 2]) {
                let field_bits = field.mask.count_ones();
                faces.push(FaceBits { first_bit, low_mask: (1 << field.shift) - 1, field_bits });
                first_bit += 1 << (space.bit_count - field_bits);
            }
            let bytes = first_bit.div_ceil(64) * 8;
            if bytes <= max_bytes as u64 / 2 {
                bitset_bytes = Some(bytes as usize);
            }
        }
        Self {
            hashed: HashSet::new(),
            bitset: Vec::new(),
            faces,
            bitset_bytes,
            bytes: 0,
            capacity: 0,
        }
    }

    /// Returns the size in bytes after reserving capacity for `state_count` states.
    #[inline]
    pub fn get_bytes_for(&self, state_count: usize) -> usize {
        if state_count <= self.capacity {
            return self.bytes;
        }
        match self.select_representation(state_count) {
            Representation::Hashed { bytes, .. } | Representation::Bitset { bytes } => bytes,
        }
    }

    /// Reserves capacity for `state_count` states. To grow, it frees the old set first, and
    /// rebuilds the new one from `nodes`.
    #[inline]
    pub fn reserve(
        &mut self,
        space: &StateSpace,
        nodes: &[Node<W>],
        state_count: usize,
    ) -> Result<(), AllocationError> {
        if state_count <= self.capacity {
            return Ok(());
        }
        self.hashed = HashSet::new();
        match self.select_representation(state_count) {
            Representation::Hashed { bytes, capacity } => {
                self.hashed.try_reserve(capacity).or(Err(AllocationError))?;
                self.bytes = bytes;
                self.capacity = capacity;
            }
            Representation::Bitset { bytes } => {
                self.bitset = bytemuck::try_zeroed_vec(bytes / 8).or(Err(AllocationError))?;
                self.bytes = bytes;
                self.capacity = usize::MAX;
            }
        }
        for node in nodes {
            self.insert(space, node.state);
        }
        Ok(())
    }

    fn select_representation(&self, state_count: usize) -> Representation {
        // hashbrown has a power-of-two slot count, a load factor of 7/8, and one control byte per
        // slot.
        let slots = (state_count.div_ceil(7) * 8).next_power_of_two();
        let hashed_bytes = slots * (size_of::<W>() + 1);
        match self.bitset_bytes {
            Some(bytes) if bytes / MAX_BITSET_TO_HASH_RATIO <= hashed_bytes => {
                Representation::Bitset { bytes }
            }
            _ => Representation::Hashed { bytes: hashed_bytes, capacity: slots / 8 * 7 },
        }
    }

    #[inline(always)]
    pub fn contains(&self, state: W, face: Face) -> bool {
        if self.bitset.is_empty() {
            return self.hashed.contains(&state);
        }
        let (word, bit) = self.locate_bit(state, face);
        self.bitset[word] & bit != 0
    }

    /// Marks `state` as visited if that takes no memory.
    #[inline(always)]
    pub fn insert_if_bitset(&mut self, space: &StateSpace, state: W) {
        if !self.bitset.is_empty() {
            self.insert(space, state);
        }
    }

    /// Returns whether `state` was unvisited.
    #[inline(always)]
    pub fn insert(&mut self, space: &StateSpace, state: W) -> bool {
        if self.bitset.is_empty() {
            return self.hashed.insert(state);
        }
        // Only the start state can be on no face, and then no transition leads back to it.
        let mut is_new = true;
        let mut faces = space.get_face_mask(state);
        while faces != 0 {
            let (word, bit) = self.locate_bit(state, faces.trailing_zeros() as Face);
            is_new = self.bitset[word] & bit == 0;
            self.bitset[word] |= bit;
            faces &= faces - 1;
        }
        is_new
    }

    /// Returns the word index and the bit mask of `state` on `face`.
    #[inline(always)]
    fn locate_bit(&self, state: W, face: Face) -> (usize, u64) {
        let FaceBits { first_bit, low_mask, field_bits } = self.faces[face];
        let state = state.into() as u64;
        let bit_index = first_bit + (state & low_mask | state >> field_bits & !low_mask);
        ((bit_index / 64) as usize, 1 << (bit_index % 64))
    }
}
