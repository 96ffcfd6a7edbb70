//! A state packed into one word, with one bit field per pot, so that an operation is one addition.
//!
//! Pot 1 has the highest bits, so words sort in the order of their levels. All amounts are divided
//! by the puzzle's divisor, which keeps the words short.

use std::hash::Hash;
use std::hint::select_unpredictable;

use crate::op::{Op, compute_poured_volume};
use crate::puzzle::{Goal, Puzzle};

/// An integer type that stores a state. Sums are computed in 128 bits and truncated, which the
/// compiler optimizes to arithmetic in the narrow type.
pub trait Word: Copy + Ord + Hash + Default + Into<u128> + 'static {
    fn truncate(wide: u128) -> Self;
    fn extract_field(self, shift: u32, mask: u64) -> u64;
}

macro_rules! impl_word {
    ($($word:ty),*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn truncate(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn extract_field(self, shift: u32, mask: u64) -> u64 {
                self.wrapping_shr(shift) as u64 & mask
            }
        }
    )*};
}
impl_word!(u32, u64, u128);

#[derive(Clone, Copy)]
pub struct Field {
    pub capacity: u64,
    pub shift: u32,
    pub mask: u64,
    /// The value that one litre in this pot adds to a state.
    unit: u128,
}

impl Field {
    #[inline(always)]
    pub fn get_level<W: Word>(&self, state: W) -> u64 {
        state.extract_field(self.shift, self.mask)
    }
}

/// A face is the set of states in which one pot is empty (`2 * pot`) or full (`2 * pot + 1`). Every
/// operation ends on a face, and the faces are a small fraction of all states.
pub type Face = usize;

pub struct Transition<W> {
    pub op: Op,
    pub moved: u64,
    pub after: W,
    pub face: Face,
}

pub struct StateSpace {
    pub fields: Vec<Field>,
    pub bit_count: u32,
    pub divisor: u64,
    has_tap: bool,
    start: u128,
    /// The goal, if it is a list of levels.
    pub goal_levels: Option<Vec<Option<u64>>>,
    /// A state meets the goal if it matches any of these patterns.
    goals: Vec<Pattern>,
}

/// The states for which `state & mask == value`.
#[derive(Clone, Copy, Default)]
struct Pattern {
    mask: u128,
    value: u128,
}

impl Pattern {
    /// Returns this pattern with the additional condition that `field` equals `level`.
    fn with_level(self, field: &Field, level: u64) -> Self {
        Self {
            mask: self.mask | u128::from(field.mask).wrapping_mul(field.unit),
            value: self.value | u128::from(level).wrapping_mul(field.unit),
        }
    }
}

impl StateSpace {
    /// `puzzle` must have no obstacle. If a state needs over 128 bits, only `bit_count` is valid.
    pub fn new(puzzle: &Puzzle) -> Self {
        let divisor = puzzle.divisor().max(1);
        let mut fields = Vec::new();
        let mut bit_count = 0;
        for capacity in puzzle.capacities().iter().rev().map(|litres| litres / divisor) {
            let mask = u64::MAX.unbounded_shr(capacity.leading_zeros());
            let unit = 1_u128.unbounded_shl(bit_count);
            fields.push(Field { capacity, shift: bit_count, mask, unit });
            bit_count += mask.count_ones();
        }
        fields.reverse();

        let mut start = Pattern::default();
        for (field, litres) in fields.iter().zip(puzzle.start()) {
            start = start.with_level(field, litres / divisor);
        }
        let mut goals = Vec::new();
        let mut goal_levels = None;
        match puzzle.goal().divide_by(divisor) {
            Goal::Any(amount) => {
                let target_fields = fields.iter().filter(|field| field.capacity >= amount);
                goals.extend(
                    target_fields.map(|field| Pattern::default().with_level(field, amount)),
                );
            }
            Goal::Levels(levels) => {
                let mut goal = Pattern::default();
                for (field, &level) in fields.iter().zip(&levels) {
                    if let Some(level) = level {
                        goal = goal.with_level(field, level);
                    }
                }
                goals.push(goal);
                goal_levels = Some(levels);
            }
        }
        Self {
            fields,
            bit_count,
            divisor,
            has_tap: !puzzle.is_pour_only(),
            start: start.value,
            goal_levels,
            goals,
        }
    }

    pub fn get_start_state<W: Word>(&self) -> W {
        W::truncate(self.start)
    }

    #[inline(always)]
    pub fn is_goal<W: Word>(&self, state: W) -> bool {
        self.goals
            .iter()
            .any(|&Pattern { mask, value }| W::truncate(state.into() & mask) == W::truncate(value))
    }

    pub fn unpack_levels<W: Word>(&self, state: W) -> Vec<u64> {
        self.fields.iter().map(|field| field.get_level(state) * self.divisor).collect()
    }

    /// Returns a bit mask of the faces that contain `state`. Requires at most 32 pots.
    #[inline(always)]
    pub fn get_face_mask<W: Word>(&self, state: W) -> u64 {
        self.fields.iter().rev().fold(0, |faces, field| {
            let level = field.get_level(state);
            faces << 2 | u64::from(level == field.capacity) << 1 | u64::from(level == 0)
        })
    }

    pub fn get_max_successor_count(&self) -> usize {
        self.fields.len() * (self.fields.len() + 1)
    }

    /// Calls `visit` for each operation in tie-breaking order, including those that move no water.
    #[inline(always)]
    pub fn visit_successors<W: Word>(&self, state: W, visit: impl FnMut(Transition<W>)) {
        generate_successors(&self.fields, self.has_tap, state, visit);
    }

    /// Like [`Self::visit_successors`], but with a constant pot count, so the compiler unrolls the
    /// loops.
    #[inline(always)]
    pub fn visit_successors_unrolled<W: Word>(&self, state: W, visit: impl FnMut(Transition<W>)) {
        match self.fields.len() {
            3 => generate_successors(&self.fields[..3], self.has_tap, state, visit),
            4 => generate_successors(&self.fields[..4], self.has_tap, state, visit),
            5 => generate_successors(&self.fields[..5], self.has_tap, state, visit),
            _ => self.visit_successors(state, visit),
        }
    }
}

#[inline(always)]
fn generate_successors<W: Word>(
    fields: &[Field],
    has_tap: bool,
    state: W,
    mut visit: impl FnMut(Transition<W>),
) {
    let level = |pot: usize| fields[pot].get_level(state);
    let free_capacity = |pot: usize| fields[pot].capacity - level(pot);
    let mut visit = |op, moved: u64, delta_per_litre: u128, face| {
        let after = state.into().wrapping_add(u128::from(moved).wrapping_mul(delta_per_litre));
        visit(Transition { op, moved, after: W::truncate(after), face });
    };
    if has_tap {
        for (pot, field) in fields.iter().enumerate() {
            visit(Op::Fill(pot as u8), free_capacity(pot), field.unit, 2 * pot + 1);
        }
        for (pot, field) in fields.iter().enumerate() {
            visit(Op::Drop(pot as u8), level(pot), field.unit.wrapping_neg(), 2 * pot);
        }
    }
    for from in 0..fields.len() {
        for into in 0..fields.len() {
            if into != from {
                let moved = compute_poured_volume(level(from), free_capacity(into));
                let delta_per_litre = fields[into].unit.wrapping_sub(fields[from].unit);
                let face = select_unpredictable(moved == level(from), 2 * from, 2 * into + 1);
                visit(Op::Pour(from as u8, into as u8), moved, delta_per_litre, face);
            }
        }
    }
}
