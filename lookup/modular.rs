//! Modular arithmetic and the extended gcd.

/// Returns the greatest common divisor. Two pots can measure exactly its multiples, up to the
/// larger capacity.
///
/// # Example
///
/// ```
/// assert_eq!(pots_lookup::gcd(6, 9), 3);
/// ```
#[must_use]
pub const fn gcd(a: u64, b: u64) -> u64 {
    if a == 0 || b == 0 { a | b } else { compute_extended_gcd(a, b).gcd }
}

/// `x * y % modulus`, without the slow 128-bit division where 64 bits are enough.
#[inline]
pub const fn mul_mod(x: u64, y: u64, modulus: u128) -> u128 {
    match x.checked_mul(y) {
        Some(product) if modulus <= u64::MAX as u128 => (product % modulus as u64) as u128,
        _ => x as u128 * y as u128 % modulus,
    }
}

/// The structure of the multiples of `a` modulo `a + b`.
pub struct ExtendedGcd {
    pub gcd: u64,
    /// The additive order of `a`, which is `(a + b) / gcd`.
    pub period: u128,
    /// `factor * a` is `gcd`, or `-gcd` if `is_negated`.
    pub factor: u64,
    pub is_negated: bool,
}

/// The binary extended gcd of two positive integers. Its loop has no division and no branch.
#[inline(always)]
pub const fn compute_extended_gcd(a: u64, b: u64) -> ExtendedGcd {
    // After removing the shared factors of 2, one operand is odd. Modulo `a + b`, `b` is `-a`, so
    // swapping the operands only changes the sign.
    let shared_zeros = (a | b).trailing_zeros();
    let is_swapped = (b >> shared_zeros).is_multiple_of(2);
    let (a, b) = if is_swapped {
        (b >> shared_zeros, a >> shared_zeros)
    } else {
        (a >> shared_zeros, b >> shared_zeros)
    };

    // Each iteration replaces the larger of two odd numbers with the odd part of their difference.
    // The loop invariants, the first two modulo `b` and with the sign given by `is_negated`:
    //     smaller_factor * a = ±smaller * 2^shift_count
    //     other_factor * a = ∓other * 2^shift_count
    //     smaller_factor * other + other_factor * smaller = b, so no factor overflows.
    let mut shift_count = a.trailing_zeros();
    let (mut smaller, mut smaller_factor) = (a >> shift_count, 1);
    let (mut other, mut other_factor) = (b, 0);
    let mut is_negated = false;
    while other != smaller {
        let zeros = other.wrapping_sub(smaller).trailing_zeros();
        let difference = other.abs_diff(smaller);
        let is_other_smaller = other < smaller;
        let next_factor = if is_other_smaller { other_factor } else { smaller_factor };
        smaller = if is_other_smaller { other } else { smaller };
        other = difference >> zeros;
        other_factor += smaller_factor;
        smaller_factor = next_factor << zeros;
        is_negated ^= is_other_smaller;
        shift_count += zeros;
    }
    let gcd = smaller;

    // After dividing by the power of two, `x * a - y * b = ±gcd`. So `y` is an exact quotient,
    // computed by multiplying with the inverse of `b`. Modulo `a + b`, `(x + y) * a = ±gcd`.
    let inverse = invert_odd(b);
    let x = halve_modulo(smaller_factor, shift_count, b, inverse);
    let signed_gcd = if is_negated { gcd.wrapping_neg() } else { gcd };
    let y = x.wrapping_mul(a).wrapping_sub(signed_gcd).wrapping_mul(inverse);
    // If `x + y` overflows 64 bits, its negation modulo `a + b` does not.
    let (sum, is_too_large) = x.overflowing_add(y);
    ExtendedGcd {
        gcd: gcd << shared_zeros,
        // By the third invariant, the two factors sum to `b / gcd`.
        period: (a / gcd) as u128 + (smaller_factor + other_factor) as u128,
        factor: if is_too_large { (a - y) + (b - x) } else { sum },
        is_negated: is_negated ^ is_swapped ^ is_too_large,
    }
}

/// Returns the multiplicative inverse of `odd` modulo 2⁶⁴. The initial estimate has 5 correct bits,
/// and each Newton iteration doubles that number.
#[inline(always)]
const fn invert_odd(odd: u64) -> u64 {
    let mut inverse = odd.wrapping_mul(3) ^ 2;
    let mut correct_bits = 5;
    while correct_bits < u64::BITS {
        inverse = inverse.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(inverse)));
        correct_bits *= 2;
    }
    inverse
}

/// Returns `x / 2^shift_count` modulo an odd `modulus >= x`, by Montgomery reduction: add the
/// multiple of `modulus` that clears the low bits, then shift them out.
#[inline(always)]
const fn halve_modulo(mut x: u64, mut shift_count: u32, modulus: u64, inverse: u64) -> u64 {
    while shift_count > 0 {
        let shift = if shift_count < 63 { shift_count } else { 63 };
        let multiple = x.wrapping_mul(inverse).wrapping_neg() & ((1 << shift) - 1);
        x = ((x as u128 + multiple as u128 * modulus as u128) >> shift) as u64;
        shift_count -= shift;
    }
    x
}

#[cfg(test)]
mod tests {
    use super::*;

    fn compute_euclid_gcd(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { compute_euclid_gcd(b, a % b) }
    }

    #[test]
    fn extended_gcd_satisfies_its_identities_at_every_magnitude() {
        let mut rng = fastrand::Rng::with_seed(3414);
        let mut random_number = || match rng.u8(..4) {
            0 => u64::MAX - rng.u64(..8),
            1 => rng.u64(..8) << rng.u32(..62),
            _ => rng.u64(..) >> rng.u32(..64),
        };
        for _ in 0..300_000 {
            let [a, b] = [random_number().max(1), random_number().max(1)];
            let ExtendedGcd { gcd, period, factor, is_negated } = compute_extended_gcd(a, b);
            let modulus = u128::from(a) + u128::from(b);
            assert_eq!(
                (gcd, period * u128::from(gcd)),
                (compute_euclid_gcd(a, b), modulus),
                "{a} {b}"
            );
            let product = u128::from(factor) * u128::from(a) % modulus;
            assert_eq!(if is_negated { modulus - product } else { product }, gcd.into(), "{a} {b}");
        }
    }
}
