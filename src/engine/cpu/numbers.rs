//! A vector register, with operators.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

use super::Isa;

/// One number for each lane of an instruction set. [`Isa`] gives the limits of each operation.
#[derive(Clone, Copy)]
pub(crate) struct Numbers<I: Isa> {
    isa: I,
    register: I::Register,
}

impl<I: Isa> Numbers<I> {
    /// The same number in every lane.
    #[inline(always)]
    pub(crate) fn all(isa: I, value: u64) -> Self {
        Self { isa, register: isa.splat(value) }
    }

    #[inline(always)]
    pub(crate) fn load(isa: I, values: &[u64]) -> Self {
        Self { isa, register: isa.load(values) }
    }

    #[inline(always)]
    pub(crate) fn store(self, values: &mut [u64]) {
        self.isa.store(self.register, values);
    }

    #[inline(always)]
    pub(crate) const fn isa(self) -> I {
        self.isa
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self { register: self.isa.max(self.register, other.register), ..self }
    }

    /// These numbers where `other` is zero, and elsewhere zero.
    #[inline(always)]
    pub(crate) fn unless(self, other: Self) -> Self {
        Self { register: self.isa.unless(self.register, other.register), ..self }
    }

    #[inline(always)]
    pub(crate) fn count_ones(self) -> Self {
        Self { register: self.isa.count_ones(self.register), ..self }
    }

    /// A bit for each lane, from the lowest, which is set where the number is zero.
    #[inline(always)]
    pub(crate) fn zero_lanes(self) -> u32 {
        self.isa.zero_lanes(self.register)
    }

    /// The number in one lane.
    #[inline(always)]
    pub(crate) fn lane(self, lane: usize) -> u64 {
        self.to_array()[lane % I::LANES]
    }

    /// The greatest number in any lane.
    #[inline(always)]
    pub(crate) fn greatest(self) -> u64 {
        self.to_array().into_iter().fold(0, u64::max)
    }

    #[inline(always)]
    fn to_array(self) -> [u64; 8] {
        let mut values = [0; 8];
        self.store(&mut values);
        values
    }
}

/// An operator between two registers, and between a register and one number for all its lanes.
macro_rules! operator {
    ($($trait:ident::$method:ident is $operation:ident;)+) => {$(
        impl<I: Isa> $trait for Numbers<I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { register: self.isa.$operation(self.register, other.register), ..self }
            }
        }

        impl<I: Isa> $trait<u64> for Numbers<I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: u64) -> Self {
                self.$method(Self::all(self.isa, other))
            }
        }
    )+};
}

operator! {
    BitAnd::bitand is and;
    BitOr::bitor is or;
    BitXor::bitxor is xor;
    Add::add is add;
    Sub::sub is sub;
    Mul::mul is mul;
    Shl::shl is shl;
    Shr::shr is shr;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::cpu::{Cpu, Portable, with_isa};

    fn results<I: Isa>(isa: I, a: &[u64; 8], b: &[u64; 8]) -> [[u64; 8]; 11] {
        let mut results = [[0; 8]; 11];
        for first in (0..8).step_by(I::LANES) {
            let (a, b) = (Numbers::load(isa, &a[first..]), Numbers::load(isa, &b[first..]));
            let (small_a, small_b) = (a & 0xffff, b & 0xffff);
            let bits = [a & b, a | b, a ^ b, a << 13, a >> 33, a.unless(b), a.count_ones()];
            let arithmetic = [a + b, a - b, small_a * (small_b - 0x8000), small_a.max(small_b)];
            bits.iter().chain(&arithmetic).zip(&mut results).for_each(|(it, out)| it.store(&mut out[first..]));
        }
        results
    }

    fn zero_lanes<I: Isa>(isa: I, values: &[u64; 8]) -> u32 {
        (0..8).step_by(I::LANES).map(|first| Numbers::load(isa, &values[first..]).zero_lanes() << first).sum()
    }

    #[test]
    fn every_instruction_set_computes_what_the_portable_one_does() {
        let a = [0, 1, u64::MAX, 1 << 63, 0x0123_4567_89ab_cdef, 0xf0f0_0000_0000_ff0f, 77, 1 << 32];
        for (cpu, turn) in Cpu::available().into_iter().flat_map(|cpu| (0..8).map(move |turn| (cpu, turn))) {
            let mut b = a;
            b.rotate_left(turn);
            assert_eq!(with_isa!(cpu, |isa| results(isa, &a, &b)), results(Portable, &a, &b), "{cpu:?}");
            assert_eq!(with_isa!(cpu, |isa| zero_lanes(isa, &b)), 1 << ((8 - turn) % 8), "{cpu:?}");
        }
    }
}
