//! Distances from one start state to many states, with the gcd computed once.

use crate::goal::Goal;
use crate::hint::{count_steps_to_corner, list_corners};
use crate::op::Op;
use crate::state_cycle::{CycleInterval, StateCycles};

/// An optimal plan starts with one operation or goes to a corner, and then follows a state cycle.
pub struct Distances {
    start: [u64; 2],
    cycles: Option<StateCycles>,
    entry_points: [EntryPoint; 10],
}

#[derive(Clone, Copy)]
struct EntryPoint {
    levels: [u64; 2],
    step_count: u128,
    interval: Option<CycleInterval>,
}

impl Distances {
    /// No level in `start` may exceed its pot's capacity.
    pub fn new(capacities: [u64; 2], start: [u64; 2]) -> Self {
        let cycles = StateCycles::new(capacities);
        let entry_point = |levels, step_count| EntryPoint {
            levels,
            step_count,
            interval: locate_state(&cycles, levels),
        };
        let entry_points = core::array::from_fn(|index| match Op::ALL.get(index) {
            Some(op) => entry_point(op.apply(capacities, start), 1),
            None => {
                let corner = list_corners(capacities)[index - Op::ALL.len()];
                entry_point(corner, count_steps_to_corner(start, corner))
            }
        });
        Self { start, cycles, entry_points }
    }

    /// Returns the optimal step count to `levels`, or `None` if that state is unreachable.
    pub fn compute_distance(&self, levels: [u64; 2]) -> Option<u128> {
        if levels == self.start {
            return Some(0);
        }
        let end = locate_state(&self.cycles, levels);
        let distances = self.entry_points.iter().filter_map(|entry_point| {
            if entry_point.levels == levels {
                return Some(entry_point.step_count);
            }
            Some(
                entry_point.step_count
                    + self.cycles.as_ref()?.compute_distance(entry_point.interval?, end?)?,
            )
        });
        distances.min()
    }
}

fn locate_state(cycles: &Option<StateCycles>, levels: [u64; 2]) -> Option<CycleInterval> {
    cycles.as_ref()?.locate_goal(Goal::Both(levels))
}
