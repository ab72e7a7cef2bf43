//! What the searches ask of the processor and its memory. All of the crate's `unsafe` code is here.
#![allow(unsafe_code)]

mod isa;
mod memory;
mod numbers;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

pub(crate) use self::isa::{Isa, Portable};
pub(crate) use self::memory::{Pages, Zeroable, prefetch};
pub(crate) use self::numbers::Numbers;
#[cfg(target_feature = "simd128")]
use self::wasm::Simd128;
#[cfg(target_arch = "x86_64")]
use self::x86::{Avx2, Avx512};

/// One of the instruction sets that the searches are compiled for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cpu {
    /// WebAssembly that is built with vectors cannot load without them, so there this would only add to the download.
    #[cfg(not(target_feature = "simd128"))]
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_feature = "simd128")]
    Simd128(Simd128),
}

impl Cpu {
    /// Those that this processor has, slowest first.
    pub(crate) fn available() -> Vec<Self> {
        let all = [
            #[cfg(not(target_feature = "simd128"))]
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_feature = "simd128")]
            Some(Self::Simd128(Simd128)),
        ];
        all.into_iter().flatten().collect()
    }

    /// The one that `FOURINAROW_CPU` names, if this processor has it, and otherwise the fastest.
    pub(crate) fn chosen() -> Self {
        static CHOSEN: LazyLock<Cpu> = LazyLock::new(|| {
            let available = Cpu::available();
            let wanted = std::env::var("FOURINAROW_CPU").unwrap_or_default();
            let named = available.iter().find(|cpu| cpu.name().eq_ignore_ascii_case(wanted.trim()));
            *named.or(available.last()).expect("every build has one that needs no detecting")
        });
        *CHOSEN
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            #[cfg(not(target_feature = "simd128"))]
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_feature = "simd128")]
            Self::Simd128(_) => "simd128",
        }
    }
}

/// Evaluates an expression with a [`Cpu`]'s [`Isa`] bound to a name, as a generic closure would.
macro_rules! with_isa {
    ($cpu:expr, |$isa:ident| $body:expr) => {
        match $cpu {
            #[cfg(not(target_feature = "simd128"))]
            $crate::engine::cpu::Cpu::Portable($isa) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::engine::cpu::Cpu::Avx2($isa) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::engine::cpu::Cpu::Avx512($isa) => $body,
            #[cfg(target_feature = "simd128")]
            $crate::engine::cpu::Cpu::Simd128($isa) => $body,
        }
    };
}
pub(crate) use with_isa;
