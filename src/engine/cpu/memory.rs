//! Large tables: their pages, and fetching from them ahead of time.

use std::io;
use std::ops::Deref;

use portable_atomic::{AtomicU64, AtomicU128};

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
#[cfg(any(unix, windows))]
#[derive(Debug)]
pub(crate) struct Pages<T> {
    map: memmap2::MmapRaw,
    element: std::marker::PhantomData<T>,
}

#[cfg(any(unix, windows))]
impl<T: Zeroable> Pages<T> {
    pub(crate) fn new(bytes: usize) -> io::Result<Self> {
        let map = memmap2::MmapRaw::from(memmap2::MmapMut::map_anon(bytes)?);
        // Only advice: small pages are slower, and just as right.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map, element: std::marker::PhantomData })
    }

    #[inline(always)]
    fn slice(&self) -> &[T] {
        // SAFETY: the map is page-aligned, writable, began as zeros, lives as long as `self`, and is reached only
        // through this slice.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), self.map.len() / size_of::<T>()) }
    }
}

/// A zeroed slice, where the system maps no pages.
#[cfg(not(any(unix, windows)))]
#[derive(Debug)]
pub(crate) struct Pages<T>(Vec<T>);

#[cfg(not(any(unix, windows)))]
impl<T: Zeroable> Pages<T> {
    pub(crate) fn new(bytes: usize) -> io::Result<Self> {
        let mut elements = Vec::new();
        elements.try_reserve_exact(bytes / size_of::<T>())?;
        // SAFETY: zeros are a valid `T`.
        elements.resize_with(bytes / size_of::<T>(), || unsafe { std::mem::zeroed() });
        Ok(Self(elements))
    }

    #[inline(always)]
    fn slice(&self) -> &[T] {
        &self.0
    }
}

impl<T: Zeroable> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.slice()
    }
}
