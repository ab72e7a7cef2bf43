//! Why a move is good or bad, in a player's words. Whatever is said here is on the board, or has been proved.

#[cfg(any(test, feature = "server"))]
pub(crate) mod audit;
#[cfg(any(test, feature = "server"))]
pub(crate) mod audit_points;
pub(crate) mod finish;
mod forecast;
mod four;
mod hint;
mod lesson;
pub(crate) mod line;
mod mention;
mod point;
mod remark;
mod tactics;
#[cfg(test)]
mod teaching_tests;
#[cfg(test)]
mod tests;

pub(super) use self::forecast::Forecast;
pub use self::hint::{Hint, Reason};
pub use self::lesson::Lesson;
pub use self::point::{Point, PointKind};
pub use self::remark::{Motif, Remark};
