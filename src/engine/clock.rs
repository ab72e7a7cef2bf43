//! The time since some fixed moment, on a clock that never goes back.

pub(crate) use self::source::now;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use self::source::set_clock;

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod source {
    use std::sync::LazyLock;
    use std::time::{Duration, Instant};

    pub(crate) fn now() -> Duration {
        static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
        ORIGIN.elapsed()
    }
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod source {
    use std::sync::OnceLock;
    use std::time::Duration;

    static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

    /// Gives the library a clock, which bare WebAssembly lacks: the time since any fixed moment, such as
    /// `performance.now()`. Call it once, before anything that has a time limit.
    pub fn set_clock(now: fn() -> Duration) {
        CLOCK.get_or_init(|| now);
    }

    pub(crate) fn now() -> Duration {
        CLOCK.get().expect("this target has no clock: call fourinarow::set_clock first")()
    }
}
