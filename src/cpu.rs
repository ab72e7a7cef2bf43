//! What the searches ask of the processor and its memory. All of the crate's `unsafe` code is here.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::LazyLock;
use std::{io, slice};

use memmap2::{MmapMut, MmapRaw};
use portable_atomic::{AtomicU64, AtomicU128};

/// An instruction set that this processor is known to have. Holding a value is the proof.
pub(crate) trait Isa: Copy + Send + Sync {
    const HAS_VECTORS: bool;

    /// Whether one register holds several `T`s, so that working on all columns beats picking the legal ones.
    #[inline(always)]
    fn vectorises<T>() -> bool {
        Self::HAS_VECTORS && size_of::<T>() <= 8
    }

    /// Runs `work`, compiled for this instruction set as far as it is inlined.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
}

/// What every processor of the target architecture has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Portable;

impl Isa for Portable {
    const HAS_VECTORS: bool = false;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

macro_rules! x86_isa {
    ($name:ident: $($feature:tt),+) => {
        #[cfg(target_arch = "x86_64")]
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) struct $name(());

        #[cfg(target_arch = "x86_64")]
        impl $name {
            fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }
        }

        #[cfg(target_arch = "x86_64")]
        impl Isa for $name {
            const HAS_VECTORS: bool = true;

            #[inline(always)]
            fn run<T>(self, work: impl FnOnce() -> T) -> T {
                $(#[target_feature(enable = $feature)])+
                fn enabled<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }
                // SAFETY: only `detect` makes a `self`, after finding each of these features.
                unsafe { enabled(work) }
            }
        }
    };
}

x86_isa!(Avx2: "popcnt", "bmi1", "bmi2", "lzcnt", "avx2");
x86_isa!(Avx512: "popcnt", "bmi1", "bmi2", "lzcnt", "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vpopcntdq");

/// One of the instruction sets that the searches are compiled for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cpu {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl Cpu {
    /// Those that this processor has, slowest first.
    pub(crate) fn available() -> Vec<Self> {
        let all = [
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
        ];
        all.into_iter().flatten().collect()
    }

    /// The one that `FOURINAROW_CPU` names, if this processor has it, and otherwise the fastest.
    pub(crate) fn chosen() -> Self {
        static CHOSEN: LazyLock<Cpu> = LazyLock::new(|| {
            let (available, wanted) = (Cpu::available(), std::env::var("FOURINAROW_CPU").unwrap_or_default());
            let named = available.iter().find(|cpu| cpu.name().eq_ignore_ascii_case(wanted.trim()));
            *named.or(available.last()).unwrap_or(&Cpu::Portable(Portable))
        });
        *CHOSEN
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }
}

/// Evaluates an expression with a [`Cpu`]'s [`Isa`] bound to a name, as a generic closure would.
macro_rules! with_isa {
    ($cpu:expr, |$isa:ident| $body:expr) => {
        match $cpu {
            $crate::cpu::Cpu::Portable($isa) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Cpu::Avx2($isa) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Cpu::Avx512($isa) => $body,
        }
    };
}
pub(crate) use with_isa;

/// Starts to bring a value into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that the program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// A type that can live in fresh pages.
///
/// # Safety
///
/// All-zero bytes are a valid value, which needs no drop and no more alignment than a page has.
pub(crate) unsafe trait Zeroable {}

// SAFETY: an atomic integer has the representation of the integer.
unsafe impl Zeroable for AtomicU64 {}
// SAFETY: as above.
unsafe impl Zeroable for AtomicU128 {}
// SAFETY: an array is its elements and nothing else.
unsafe impl<T: Zeroable, const N: usize> Zeroable for [T; N] {}

/// A zeroed slice that takes memory only as it is touched, in huge pages where the system has them.
#[derive(Debug)]
pub(crate) struct Pages<T> {
    map: MmapRaw,
    element: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    pub(crate) fn new(bytes: usize) -> io::Result<Self> {
        let map = MmapRaw::from(MmapMut::map_anon(bytes)?);
        // Only advice: small pages are slower, and just as right.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map, element: PhantomData })
    }
}

impl<T: Zeroable> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        let bytes = self.map.len();
        // SAFETY: the map is page-aligned, writable, began as zeros, lives as long as `self`, and is reached only
        // through this slice.
        unsafe { slice::from_raw_parts(self.map.as_mut_ptr().cast(), bytes / size_of::<T>()) }
    }
}
