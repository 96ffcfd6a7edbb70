//! The two chains, one of which every optimal plan follows.
//!
//! A chain always pours from its *source* pot into its *sink* pot. It is a sequence of *rounds*:
//! "fill the source, pour" if the source is empty, otherwise "drop the sink, pour". A round adds
//! `source` litres or removes `sink` litres, which are congruent modulo `source + sink`. So after
//! `k` rounds the total volume is `k * source mod (source + sink)`.

use core::hint::select_unpredictable;

use crate::modular::mul_mod;
use crate::op::{Op, Pot, Step};

#[derive(Clone, Copy)]
pub(crate) struct Chain {
    pub capacities: [u64; 2],
    pub source: Pot,
}

/// Returns the total volume after `round_count` rounds of the chain that pours from `source`. At
/// least one capacity must be positive.
#[inline]
pub const fn compute_total_volume(capacities: [u64; 2], source: Pot, round_count: u128) -> u128 {
    let [source, sink] = source.move_to_front(capacities);
    let capacity_sum = source as u128 + sink as u128;
    if round_count <= u64::MAX as u128 {
        return mul_mod(round_count as u64, source, capacity_sum);
    }
    // `round_count` can need 65 bits, so halve it to keep the product within 128 bits.
    (2 * mul_mod((round_count / 2) as u64, source, capacity_sum) + round_count % 2 * source as u128)
        % capacity_sum
}

impl Chain {
    /// Returns the first or second step of the zero-based `round`.
    pub const fn compute_step(self, round: u128, is_second_step: bool) -> Step {
        self.compute_step_from_volume(
            compute_total_volume(self.capacities, self.source, round),
            is_second_step,
        )
    }

    /// Returns the first or second step of the round that starts with the total `volume`.
    #[inline(always)]
    pub const fn compute_step_from_volume(self, volume: u128, is_second_step: bool) -> Step {
        let sink = self.capacities[self.source.other().index()];
        // A round starts after a pour, so the source is empty unless the sink is full.
        let source_level = volume.saturating_sub(sink as u128);
        let before =
            self.source.move_to_front([source_level as u64, (volume - source_level) as u64]);

        let [op, pour] = self.get_round_ops_at_level(source_level);
        let levels = op.apply(self.capacities, before);
        if is_second_step {
            Step { op: pour, levels: pour.apply(self.capacities, levels) }
        } else {
            Step { op, levels }
        }
    }

    /// Returns the operations of the round that starts with `source_level` litres in the source.
    #[inline]
    pub const fn get_round_ops_at_level(self, source_level: u128) -> [Op; 2] {
        get_round_ops(self.source, source_level > 0)
    }

    /// Returns a bit mask in which bit `i` is set if round `first_round + i` is a drop.
    pub fn compute_drop_bits(self, first_round: u128) -> u64 {
        let [source, sink] = self.source.move_to_front(self.capacities).map(u128::from);
        let mut volume = compute_total_volume(self.capacities, self.source, first_round);
        if source + sink <= FIXED_POINT_LIMIT {
            let to_fixed_point =
                |litres| (((litres as u64) << u32::BITS) / (source + sink) as u64) as u32;
            return compute_carry_bits(to_fixed_point(volume), to_fixed_point(source));
        }
        (0..u64::BITS).fold(0, |bits, _| {
            let is_drop = volume > sink;
            volume = select_unpredictable(is_drop, volume.wrapping_sub(sink), volume + source);
            bits >> 1 | u64::from(is_drop) << (u64::BITS - 1)
        })
    }
}

/// The largest capacity sum for which 32-bit fixed-point arithmetic is exact.
///
/// Represent the volume as a fraction of `source + sink`. Each round adds the source's fraction,
/// and the addition carries exactly when the round is a drop. The rounding error of 64 rounds is
/// under 65 units. Up to this limit one litre exceeds 65 units, so the error changes no result.
const FIXED_POINT_LIMIT: u128 = 1 << 25;

/// Adds `addend` to `sum` 64 times. Bit `i` of the result is set if addition `i` carries. The loop
/// is written for auto-vectorization.
fn compute_carry_bits(mut sum: u32, addend: u32) -> u64 {
    let mut carries = [0_u8; u64::BITS as usize];
    for carry in &mut carries {
        *carry = u8::from(sum > !addend);
        sum = sum.wrapping_add(addend);
    }
    // SWAR: the multiplication gathers the lowest bits of eight bytes in the top byte.
    let gather_low_bits =
        |bytes| (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    let (chunks, _) = carries.as_chunks();
    u64::from_le_bytes(core::array::from_fn(|index| gather_low_bits(chunks[index])))
}

/// Returns the two operations of a round.
#[inline]
pub const fn get_round_ops(source: Pot, is_drop: bool) -> [Op; 2] {
    [if is_drop { Op::Drop(source.other()) } else { Op::Fill(source) }, Op::Pour(source)]
}
