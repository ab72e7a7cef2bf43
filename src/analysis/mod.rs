//! Levels of play, and advice. This is where the choice between the book, the solver and the engine is made.

mod choice;
pub(crate) mod claim;
mod hint;
mod level;
mod perfect;
mod review;
#[cfg(test)]
mod tests;
mod worth;

pub use choice::Choice;
pub(crate) use choice::Strength;
pub(crate) use hint::Hint;
pub use level::Level;
pub(crate) use level::plan_for_depth;
pub(crate) use review::{Grade, Review};
pub(crate) use worth::{Analysis, Worth};
