//! From a position as a client gave it to a game.

use super::{Error, Result};
use crate::engine::budget::Budget;
use crate::engine::notation::{self, Grid, ORDER_NODES};
use crate::engine::render::View;
use crate::engine::rules::{Game, Size};

/// A position as the client gave it.
#[derive(Debug, Clone)]
pub(crate) enum Given {
    Moves(Game),
    Grid(Grid),
}

impl Given {
    pub(crate) const fn size(&self) -> Size {
        match self {
            Self::Moves(game) => game.size(),
            Self::Grid(grid) => grid.size,
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct PositionQuery {
    pub(crate) given: Given,
    /// One more column, as typed.
    pub(crate) play: Option<String>,
}

#[derive(Debug, Clone)]
pub(crate) struct Refereed {
    pub(crate) game: Game,
    /// Whether the first moves were worked out from a grid.
    pub(crate) inferred: bool,
}

impl PositionQuery {
    /// The position after one more column, if one is given.
    pub(crate) fn then(self, play: Option<String>) -> Self {
        Self { play, ..self }
    }

    /// Finds the moves of a grid, if that is what was given, and plays the one more column.
    pub(crate) fn referee(&self, budget: &Budget) -> Result<Refereed> {
        let mut refereed = match &self.given {
            Given::Moves(game) => Refereed { game: game.clone(), inferred: false },
            Given::Grid(grid) => {
                let found = grid.reach(&budget.with_nodes(ORDER_NODES)).or(Err(Error::OrderNotFound))?;
                Refereed { game: found?, inferred: true }
            }
        };
        if let Some(column) = &self.play {
            notation::play_typed(&mut refereed.game, column)?;
        }
        Ok(refereed)
    }
}

impl From<Game> for PositionQuery {
    fn from(game: Game) -> Self {
        Self { given: Given::Moves(game), play: None }
    }
}

impl Refereed {
    /// An inferred last move may not be the real one, so it is not marked.
    pub(crate) fn view(&self) -> View {
        if self.inferred { self.game.position().into() } else { (&self.game).into() }
    }
}
