//! Instruction sets, and the few vector operations that the solver needs of each.

/// An instruction set that this processor is known to have. Holding a value is the proof.
///
/// Each operation works on every lane of a register alike, and arithmetic wraps.
pub(crate) trait Isa: Copy + Send + Sync {
    /// [`Self::LANES`] integers of 64 bits.
    type Register: Copy;

    const LANES: usize;

    /// Runs `work`, compiled for this instruction set as far as it is inlined.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// Runs a bulky step of a recursive search. Unoptimised code gives every inlined value a place of its own on the
    /// stack, which would overflow a thread's, so in a debug build the step gets a short-lived frame of its own.
    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn aside<T>(self, work: impl FnOnce() -> T) -> T {
        if cfg!(debug_assertions) { self.run(work) } else { work() }
    }

    fn splat(self, value: u64) -> Self::Register;

    /// The first [`Self::LANES`] of `values`.
    fn load(self, values: &[u64]) -> Self::Register;

    fn store(self, register: Self::Register, values: &mut [u64]);

    fn and(self, a: Self::Register, b: Self::Register) -> Self::Register;

    fn or(self, a: Self::Register, b: Self::Register) -> Self::Register;

    fn xor(self, a: Self::Register, b: Self::Register) -> Self::Register;

    fn add(self, a: Self::Register, b: Self::Register) -> Self::Register;

    fn sub(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// The product of two signed numbers that fit 32 bits.
    fn mul(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// The greater of two unsigned numbers that fit 32 bits.
    fn max(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// `bits` must be the same in every lane and less than 64, here and in [`Self::shr`].
    fn shl(self, a: Self::Register, bits: Self::Register) -> Self::Register;

    fn shr(self, a: Self::Register, bits: Self::Register) -> Self::Register;

    /// `a` where `b` is zero, and elsewhere zero.
    fn unless(self, a: Self::Register, b: Self::Register) -> Self::Register;

    fn count_ones(self, a: Self::Register) -> Self::Register;

    /// A bit for each lane, from the lowest, which is set where the lane is zero.
    fn zero_lanes(self, a: Self::Register) -> u32;
}

/// Implements operations of [`Isa`] that take registers, each as one expression.
macro_rules! operations {
    ($($name:ident($($operand:ident),+) = $body:expr;)+) => {$(
        #[inline(always)]
        fn $name(self, $($operand: Self::Register),+) -> Self::Register {
            $body
        }
    )+};
}
#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
pub(super) use operations;

/// What every processor has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Portable;

impl Isa for Portable {
    type Register = u64;

    const LANES: usize = 1;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(self, value: u64) -> u64 {
        value
    }

    #[inline(always)]
    fn load(self, values: &[u64]) -> u64 {
        values[0]
    }

    #[inline(always)]
    fn store(self, register: u64, values: &mut [u64]) {
        values[0] = register;
    }

    #[inline(always)]
    fn zero_lanes(self, a: u64) -> u32 {
        (a == 0).into()
    }

    operations! {
        and(a, b) = a & b;
        or(a, b) = a | b;
        xor(a, b) = a ^ b;
        add(a, b) = a.wrapping_add(b);
        sub(a, b) = a.wrapping_sub(b);
        mul(a, b) = a.wrapping_mul(b);
        max(a, b) = a.max(b);
        shl(a, bits) = a << bits;
        shr(a, bits) = a >> bits;
        unless(a, b) = std::hint::select_unpredictable(b == 0, a, 0);
        count_ones(a) = a.count_ones().into();
    }
}
