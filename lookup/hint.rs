//! The optimal next operation from any state.

use crate::goal::Goal;
use crate::op::Op;
use crate::state_cycle::StateCycles;

/// The distance of an unreachable goal. Adding a few steps to it cannot overflow.
const INFINITE_DISTANCE: u128 = u128::MAX / 2;

/// Returns the first operation and the step count of the reference plan from `levels`, which must
/// not meet `goal`.
///
/// After any operation a pot is empty or full, so the state is on a cycle. From there an optimal
/// plan either follows that cycle, or goes to a corner and follows the corner's cycle.
pub fn find_next_op(capacities: [u64; 2], goal: Goal, levels: [u64; 2]) -> Option<(Op, u128)> {
    let cycles = StateCycles::new(capacities);
    let interval = cycles.as_ref().and_then(|cycles| cycles.locate_goal(goal));
    let distance_along_cycle = |from| {
        if goal.is_met(from) {
            0
        } else if let (Some(cycles), Some(interval)) = (&cycles, interval) {
            cycles.compute_distance_from_state(from, interval).unwrap_or(INFINITE_DISTANCE)
        } else {
            INFINITE_DISTANCE
        }
    };
    // A chain starts with one fill, so its distance from the resulting corner is one less.
    let chain_lengths =
        cycles.as_ref().zip(interval).and_then(|(cycles, to)| cycles.compute_chain_lengths(to));
    let [from_pot_1, from_pot_2] =
        chain_lengths.map_or([INFINITE_DISTANCE; 2], |lengths| lengths.map(|len| len - 1));
    let [empty, only_1, only_2, full] = list_corners(capacities);
    let corners = [
        (empty, INFINITE_DISTANCE),
        (only_1, from_pot_1),
        (only_2, from_pot_2),
        (full, INFINITE_DISTANCE),
    ]
    .map(|(corner, distance)| (corner, if goal.is_met(corner) { 0 } else { distance }));
    let distance_to_goal = |from| {
        let corner_distances =
            corners.map(|(corner, distance)| count_steps_to_corner(from, corner) + distance);
        corner_distances.into_iter().fold(distance_along_cycle(from), u128::min)
    };
    let candidates =
        Op::ALL.into_iter().map(|op| (op, 1 + distance_to_goal(op.apply(capacities, levels))));
    candidates.min_by_key(|&(_, len)| len).filter(|&(_, len)| len < INFINITE_DISTANCE)
}

/// Returns the corners, the four states in which each pot is empty or full.
pub fn list_corners([a, b]: [u64; 2]) -> [[u64; 2]; 4] {
    [[0, 0], [a, 0], [0, b], [a, b]]
}

/// Each pot that differs from its level in `corner` needs one fill or drop.
pub fn count_steps_to_corner(levels: [u64; 2], corner: [u64; 2]) -> u128 {
    u128::from(levels[0] != corner[0]) + u128::from(levels[1] != corner[1])
}
