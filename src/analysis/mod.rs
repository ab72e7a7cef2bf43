//! Levels of play, and advice. This is where the choice between the book, the solver and the engine is made.

mod choice;
pub(crate) mod claim;
mod hint;
mod level;
mod opponent;
mod perfect;
mod profile;
mod review;
#[cfg(test)]
mod tests;
mod worth;

pub use choice::Choice;
pub(crate) use hint::Hint;
pub use level::Level;
pub(crate) use opponent::Opponent;
pub(crate) use review::{Grade, Review};
pub(crate) use worth::{Analysis, Worth};
