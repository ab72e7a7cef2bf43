//! Why a move is good or bad, in a player's words. Whatever is said here is on the board, or has been proved.

#[cfg(any(test, feature = "server"))]
pub(crate) mod audit;
pub(crate) mod finish;
mod forecast;
mod hint;
pub(crate) mod line;
mod remark;
mod tactics;
#[cfg(test)]
mod tests;
mod words;

pub(super) use self::forecast::Forecast;
pub use self::hint::{Hint, Reason};
pub use self::remark::{Motif, Remark};
