//! Reading and writing move strings, cells, grids and names, in all the ways that people type them.

mod cells;
mod grid;
mod moves;
mod names;
mod parse;
#[cfg(test)]
mod tests;
mod typing;

pub use cells::read_cells;
pub(crate) use grid::{Drawn, Grid, GridError, ORDER_NODES};
pub use grid::{GridForm, Layout, read_grid, read_grid_as, write_grid};
#[cfg(feature = "server")]
pub(crate) use moves::without_decimals;
#[cfg(feature = "json")]
pub(crate) use moves::write_columns;
pub(crate) use moves::{Fault, play_answered, play_typed};
pub use moves::{MoveError, play_moves, read_line, read_moves, write_moves};
pub(crate) use names::{nearest, read_name, read_size};
pub use parse::ParseError;
pub(crate) use typing::{check_line, plain, quoted};
