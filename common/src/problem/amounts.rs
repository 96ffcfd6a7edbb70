//! Finds the amounts of a pair of capacities by their step count, without enumerating all amounts.

use std::ops::RangeInclusive;

use pots_lookup::internal::compute_total_volume;
use pots_lookup::{Pot, gcd};

/// Returns a superset of the amounts from 1 to the larger capacity whose step count is in `steps`.
/// The result is unordered, and may contain duplicates.
///
/// An amount is measured in the round after which it is the total volume, or in the round before.
pub fn list_amounts_near_steps(
    [a, b]: [u64; 2],
    steps: &RangeInclusive<u128>,
) -> impl Iterator<Item = u64> + use<> {
    let capacity_sum = u128::from(a) + u128::from(b);
    let larger = u128::from(a.max(b));
    let rounds = steps.start() / 2..=(steps.end() / 2 + 1).min(get_meeting_round([a, b]) + 1);
    let from_pot_1 = rounds.map(move |round| {
        if capacity_sum == 0 { 0 } else { compute_total_volume([a, b], Pot::One, round) }
    });
    // The volume of the chain from pot 2 is always the free capacity of the chain from pot 1.
    let volumes = from_pot_1.flat_map(move |volume| [volume, capacity_sum - volume]);
    volumes.filter(move |volume| (1..=larger).contains(volume)).map(|volume| volume as u64)
}

/// Returns a few amounts that include those with the longest plans, where the two chains meet.
pub fn list_hardest_candidates(capacities: [u64; 2]) -> impl Iterator<Item = u64> {
    list_amounts_near_steps(
        capacities,
        &(2 * get_meeting_round(capacities).saturating_sub(3)..=u128::MAX),
    )
}

/// The round in which the chains meet.
fn get_meeting_round([a, b]: [u64; 2]) -> u128 {
    (u128::from(a) + u128::from(b)) / u128::from(gcd(a, b).max(1)) / 2
}
