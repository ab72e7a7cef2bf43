//! Puzzles: positions of 7x6 in which the side to move wins in 2 to 8 moves, by one way alone.
//!
//! ```
//! use fourinarow::{Engine, puzzles::Verdict};
//!
//! let engine = Engine::new();
//! # if engine.puzzles().is_none() { return Ok(()) }
//! let puzzle = engine.puzzles().ok_or("built without `books`")?.daily("2027-01-31".parse()?);
//! let own_moves: Vec<_> = puzzle.solution().iter().copied().step_by(2).collect();
//! assert_eq!(own_moves.len(), puzzle.win_in());
//! assert_eq!(puzzle.attempt(&own_moves)?.verdict, Verdict::Solved);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempt;
mod collection;
mod date;
pub(crate) mod mine;
mod puzzle;
#[cfg(test)]
mod tests;
mod theme;

pub use attempt::{Attempt, Fault, Verdict};
pub use collection::{Collection, CollectionError};
pub use date::Date;
pub use puzzle::Puzzle;
pub use theme::Theme;
