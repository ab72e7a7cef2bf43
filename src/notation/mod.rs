//! Reading and writing move strings, grids and names, in all the ways that people type them.

mod grid;
mod moves;
mod names;
mod order;
mod parse;
#[cfg(test)]
mod tests;
mod typing;

pub use grid::write_grid;
pub(crate) use grid::{Grid, GridError};
pub(crate) use moves::{Fault, play_typed};
pub use moves::{MoveError, read_moves, write_moves};
pub(crate) use names::{nearest, read_name, read_size};
pub(crate) use order::ORDER_NODES;
pub use order::read_grid;
pub use parse::ParseError;
pub(crate) use typing::{check_line, plain, quoted};
