//! Levels and strengths of play, and advice. [`Engine`](crate::Engine) is the way to them.

mod choice;
pub(crate) mod claim;
pub(crate) mod coach;
mod dice;
mod level;
mod monte_carlo;
mod opponent;
mod perfect;
mod profile;
mod rating;
mod review;
mod strength;
#[cfg(test)]
mod tests;
mod worth;

pub use choice::Choice;
pub use coach::{Hint, Lesson, Motif, Point, PointKind, Reason, Remark};
pub use level::Level;
pub use opponent::Opponent;
pub use rating::Rating;
pub use review::{Grade, GradedMove, Lines, Review, ReviewOptions};
pub use strength::Strength;
pub use worth::{Analysis, Worth};

pub use crate::engine::lookahead::Evaluation;
