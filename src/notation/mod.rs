//! Reading and writing move strings, grids and names, in all the ways that people type them.

mod grid;
mod moves;
mod names;
mod order;
#[cfg(test)]
mod tests;
mod typing;

pub(crate) use grid::{Grid, GridError, write_grid};
pub(crate) use moves::{Fault, play_typed};
pub use moves::{MoveError, read_moves, write_moves};
pub(crate) use names::{nearest, read_name, read_size};
pub(crate) use typing::{plain, quoted};
