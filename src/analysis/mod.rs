//! Levels and strengths of play, and advice. [`Engine`](crate::Engine) is the way to them.

mod choice;
pub(crate) mod claim;
mod dice;
mod hint;
mod level;
mod opponent;
mod perfect;
mod profile;
mod review;
mod strength;
#[cfg(test)]
mod tests;
mod worth;

pub use choice::Choice;
pub use hint::{Hint, Reason};
pub use level::Level;
pub use opponent::Opponent;
pub use review::{Grade, GradedMove, Review};
pub use strength::Strength;
pub use worth::{Analysis, Worth};

pub use crate::lookahead::Evaluation;
