//! The memory limit of a search, and its progress reports.

use std::fmt;

/// The plans that a search has ruled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuledOut {
    /// No plan of up to this many steps meets the goal.
    Steps(u64),
    /// No plan that moves fewer litres than this meets the goal.
    Litres(u128),
}

impl fmt::Display for RuledOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Steps(steps) => write!(f, "every plan of up to {steps} steps"),
            Self::Litres(litres) => write!(f, "every plan that moves under {litres} litres"),
        }
    }
}

/// Why a search gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// The levels of all pots take this many bits together.
    #[error("a state of these pots needs {0} bits, and the limit is 128")]
    Bits(u32),
    /// The search would exceed its memory limit.
    #[error("the search exceeded its memory limit after ruling out {0}")]
    Memory(RuledOut),
    /// An allocation failed, although it was within the memory limit.
    #[error("memory allocation failed after the search had ruled out {0}")]
    Allocation(RuledOut),
    /// The optimal plan has this many steps, and a list of them does not fit in memory.
    #[error("the plan has {0} steps, which do not fit in memory")]
    Steps(u128),
}

/// An allocation failed.
pub struct AllocationError;

/// Reserves capacity for `additional` items. Returns an error where `push` would abort.
#[inline]
pub fn try_reserve<T>(list: &mut Vec<T>, additional: usize) -> Result<(), AllocationError> {
    list.try_reserve(additional).or(Err(AllocationError))
}

pub struct Limits<'a> {
    pub max_bytes: usize,
    pub progress: Box<dyn FnMut(usize, RuledOut) + Send + 'a>,
    next_report: usize,
    unreported_work: usize,
}

impl<'a> Limits<'a> {
    const STATES_BETWEEN_REPORTS: usize = 1 << 15;
    const WORK_BETWEEN_REPORTS: usize = 1 << 19;

    pub fn new(max_bytes: usize) -> Self {
        Self { max_bytes, progress: Box::new(|_, _| ()), next_report: 0, unreported_work: 0 }
    }

    /// Reports progress, and fails if a search with `state_count` states may not grow to `bytes`.
    #[inline]
    pub fn check_growth(
        &mut self,
        state_count: usize,
        bytes: usize,
        ruled_out: RuledOut,
    ) -> Result<(), TooLarge> {
        if state_count >= self.next_report {
            self.next_report = state_count + Self::STATES_BETWEEN_REPORTS;
            (self.progress)(state_count, ruled_out);
        }
        self.create_budget(state_count, 0, ruled_out).check_bytes(bytes)
    }

    /// Returns the budget of one data structure, given the `item_count` and `other_bytes` of the
    /// others.
    #[inline]
    pub fn create_budget(
        &mut self,
        item_count: usize,
        other_bytes: usize,
        ruled_out: RuledOut,
    ) -> MemoryBudget<'_, 'a> {
        MemoryBudget { limits: self, item_count, other_bytes, ruled_out }
    }
}

/// The memory that one data structure may use.
pub struct MemoryBudget<'m, 'a> {
    limits: &'m mut Limits<'a>,
    pub item_count: usize,
    other_bytes: usize,
    ruled_out: RuledOut,
}

impl MemoryBudget<'_, '_> {
    #[inline]
    pub fn get_available_bytes(&self) -> usize {
        self.limits.max_bytes.saturating_sub(self.other_bytes)
    }

    #[inline]
    pub fn check_bytes(&self, bytes: usize) -> Result<(), TooLarge> {
        let can_be_indexed = self.item_count < u32::MAX as usize / 2;
        if bytes <= self.get_available_bytes() && can_be_indexed {
            Ok(())
        } else {
            Err(TooLarge::Memory(self.ruled_out))
        }
    }

    pub fn to_allocation_error(&self) -> TooLarge {
        TooLarge::Allocation(self.ruled_out)
    }

    #[inline]
    pub fn try_reserve<T>(&self, list: &mut Vec<T>, additional: usize) -> Result<(), TooLarge> {
        try_reserve(list, additional).or(Err(self.to_allocation_error()))
    }

    /// Reserves `len` items in `list`, and subtracts their size from the budget.
    pub fn reserve_fixed<T>(&mut self, list: &mut Vec<T>, len: usize) -> Result<(), TooLarge> {
        self.check_bytes(len * size_of::<T>())?;
        self.other_bytes += len * size_of::<T>();
        self.try_reserve(list, len)
    }

    /// Reports progress periodically. One work unit takes a few nanoseconds.
    #[inline]
    pub fn record_work(&mut self, work_units: usize) {
        self.limits.unreported_work += work_units;
        if self.limits.unreported_work >= Limits::WORK_BETWEEN_REPORTS {
            self.limits.unreported_work = 0;
            (self.limits.progress)(self.item_count, self.ruled_out);
        }
    }
}
