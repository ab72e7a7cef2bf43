//! WebAssembly's 128-bit vectors. A module either needs them or does not, so they are chosen when compiling.

use std::arch::wasm32::*;

use super::isa::{Isa, operations};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Simd128;

impl Isa for Simd128 {
    type Register = v128;

    const LANES: usize = 2;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(self, value: u64) -> v128 {
        u64x2_splat(value)
    }

    #[inline(always)]
    fn load(self, values: &[u64]) -> v128 {
        u64x2(values[0], values[1])
    }

    #[inline(always)]
    fn store(self, register: v128, values: &mut [u64]) {
        values[..2].copy_from_slice(&[u64x2_extract_lane::<0>(register), u64x2_extract_lane::<1>(register)]);
    }

    #[inline(always)]
    fn zero_lanes(self, a: v128) -> u32 {
        u64x2_bitmask(u64x2_eq(a, u64x2_splat(0))).into()
    }

    operations! {
        and(a, b) = v128_and(a, b);
        or(a, b) = v128_or(a, b);
        xor(a, b) = v128_xor(a, b);
        add(a, b) = u64x2_add(a, b);
        sub(a, b) = u64x2_sub(a, b);
        mul(a, b) = u64x2_mul(a, b);
        max(a, b) = u32x4_max(a, b);
        shl(a, bits) = u64x2_shl(a, u32x4_extract_lane::<0>(bits));
        shr(a, bits) = u64x2_shr(a, u32x4_extract_lane::<0>(bits));
        unless(a, b) = v128_and(a, u64x2_eq(b, u64x2_splat(0)));
        count_ones(a) = {
            let halves = u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(u8x16_popcnt(a)));
            u64x2_shr(u64x2_add(halves, u64x2_shl(halves, 32)), 32)
        };
    }
}
