//! The rules of the game: sizes, discs, legal moves, wins and threats.

pub(crate) mod bitboard;
mod cell;
mod game;
pub(crate) mod geometry;
pub(crate) mod lines;
mod position;
mod score;
mod side;
mod size;
#[cfg(test)]
mod tests;
mod threat;

pub use cell::{Cell, Column};
pub use game::Game;
pub use position::{IllegalMove, Position, Status};
pub use score::{Outcome, Score};
pub use side::Side;
pub use size::{InvalidSize, Size};
pub use threat::Threat;
