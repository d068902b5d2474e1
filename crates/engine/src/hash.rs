//! What is mixed into a position's key.

use avalanche_rules::Variant;

/// Spreads each bit over all the others.
#[inline(always)]
pub fn scramble(seed: u64) -> u64 {
    let product = u128::from(seed ^ 0x2d35_8dcc_aa6c_78a5) * 0x8bb8_4b93_962e_acc9;
    ((product >> 64) as u64 ^ product as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
}

/// Stands for the rules that a position's key does not cover.
pub fn rules_salt(variant: Variant) -> u64 {
    scramble(u64::from(variant.has_en_passant()) | u64::from(variant.is_reversed()) << 1)
}
