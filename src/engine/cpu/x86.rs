//! AVX2 and AVX-512.

use std::arch::x86_64::*;

use super::isa::{Isa, operations};

/// Declares an instruction set. Its operations may use the intrinsics of the features that it names, and no others.
macro_rules! x86_isa {
    (
        $name:ident($register:ty, $lanes:literal lanes) needs $($feature:tt),+;
        splat = $splat:ident; load = $load:ident; store = $store:ident;
        zero_lanes($tested:ident) = $zero_lanes:expr;
        $($operation:ident($($operand:ident),+) = $body:expr;)+
    ) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) struct $name(());

        impl $name {
            pub(super) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }
        }

        impl Isa for $name {
            type Register = $register;

            const LANES: usize = $lanes;

            #[inline(always)]
            fn run<T>(self, work: impl FnOnce() -> T) -> T {
                $(#[target_feature(enable = $feature)])+
                fn enabled<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }
                // SAFETY: only `detect` makes a `self`, after finding each of these features.
                unsafe { enabled(work) }
            }

            #[inline(always)]
            fn splat(self, value: u64) -> $register {
                // SAFETY: `self` is the proof of the features.
                unsafe { $splat(value.cast_signed()) }
            }

            #[inline(always)]
            fn load(self, values: &[u64]) -> $register {
                // SAFETY: `self` is the proof of the features, and the slice is as long as the register.
                unsafe { $load(values[..$lanes].as_ptr().cast()) }
            }

            #[inline(always)]
            fn store(self, register: $register, values: &mut [u64]) {
                // SAFETY: as for `load`.
                unsafe { $store(values[..$lanes].as_mut_ptr().cast(), register) }
            }

            #[inline(always)]
            fn zero_lanes(self, $tested: $register) -> u32 {
                // SAFETY: `self` is the proof of the features.
                unsafe { $zero_lanes }
            }

            operations! {$(
                $operation($($operand),+) = {
                    // SAFETY: `self` is the proof of the features, and these intrinsics touch no memory.
                    unsafe { $body }
                };
            )+}
        }
    };
}

x86_isa! {
    Avx2(__m256i, 4 lanes) needs "popcnt", "bmi1", "bmi2", "lzcnt", "avx2";
    splat = _mm256_set1_epi64x; load = _mm256_loadu_si256; store = _mm256_storeu_si256;
    zero_lanes(a) = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(a, _mm256_setzero_si256()))).cast_unsigned();
    and(a, b) = _mm256_and_si256(a, b);
    or(a, b) = _mm256_or_si256(a, b);
    xor(a, b) = _mm256_xor_si256(a, b);
    add(a, b) = _mm256_add_epi64(a, b);
    sub(a, b) = _mm256_sub_epi64(a, b);
    mul(a, b) = _mm256_mul_epi32(a, b);
    max(a, b) = _mm256_max_epu32(a, b);
    shl(a, bits) = _mm256_sllv_epi64(a, bits);
    shr(a, bits) = _mm256_srlv_epi64(a, bits);
    unless(a, b) = _mm256_and_si256(a, _mm256_cmpeq_epi64(b, _mm256_setzero_si256()));
    count_ones(a) = {
        // AVX2 cannot count bits. So each half of each byte looks its count up, and the bytes are added.
        let counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
        let half = _mm256_set1_epi8(0x0f);
        let low = _mm256_shuffle_epi8(counts, _mm256_and_si256(a, half));
        let high = _mm256_shuffle_epi8(counts, _mm256_and_si256(_mm256_srli_epi64::<4>(a), half));
        _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256())
    };
}

x86_isa! {
    Avx512(__m512i, 8 lanes) needs
        "popcnt", "bmi1", "bmi2", "lzcnt", "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vpopcntdq";
    splat = _mm512_set1_epi64; load = _mm512_loadu_si512; store = _mm512_storeu_si512;
    zero_lanes(a) = _mm512_testn_epi64_mask(a, a).into();
    and(a, b) = _mm512_and_si512(a, b);
    or(a, b) = _mm512_or_si512(a, b);
    xor(a, b) = _mm512_xor_si512(a, b);
    add(a, b) = _mm512_add_epi64(a, b);
    sub(a, b) = _mm512_sub_epi64(a, b);
    mul(a, b) = _mm512_mul_epi32(a, b);
    max(a, b) = _mm512_max_epu64(a, b);
    shl(a, bits) = _mm512_sllv_epi64(a, bits);
    shr(a, bits) = _mm512_srlv_epi64(a, bits);
    unless(a, b) = _mm512_maskz_mov_epi64(_mm512_testn_epi64_mask(b, b), a);
    count_ones(a) = _mm512_popcnt_epi64(a);
}
