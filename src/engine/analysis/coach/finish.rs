//! How a won game is finished. Against a defender who blocks, there are just three ways.

use super::line::steps;
use crate::engine::rules::{Cell, Column, Position};

/// Why the loser has no move left that saves the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Finish {
    /// The winner can play on either cell.
    Double([Cell; 2]),
    /// Blocking the lower cell gives the winner the upper.
    Stacked([Cell; 2]),
    /// Nothing is threatened at once, but the loser has to move, and the winner gets this cell on top.
    Waiting(Cell),
}

impl Finish {
    /// The finish in which the loser, who is to move, plays `column`.
    pub(super) fn at(position: &Position, column: Column) -> Self {
        let landing = position.landing(column);
        match position.winning_spots(position.turn().opponent())[..] {
            [one, other, ..] => Self::Double([one, other]),
            [lower] => Self::Stacked([lower, lower.above()]),
            [] => Self::Waiting(landing.above()),
        }
    }

    /// The finish of a line of best play that ends in a win; `None` if the loser has no move in it.
    pub(crate) fn of(start: Position, line: &[Column]) -> Option<Self> {
        let last_defence = line.len().checked_sub(2)?;
        Some(Self::at(&steps(start, line).nth(last_defence)?, line[last_defence]))
    }

    pub(super) fn cells(&self) -> &[Cell] {
        match self {
            Self::Double(cells) | Self::Stacked(cells) => cells,
            Self::Waiting(cell) => std::slice::from_ref(cell),
        }
    }
}

/// Whether the side that begins a line leaves the other nothing but blocks.
pub(crate) fn is_forcing(start: Position, line: &[Column]) -> bool {
    let is_threatened = |position: Position| position.winning_columns(position.turn().opponent()).next().is_some();
    steps(start, line).skip(1).step_by(2).all(is_threatened)
}
