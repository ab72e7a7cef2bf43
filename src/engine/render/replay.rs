//! Which pictures an animation shows.

use std::time::Duration;

use super::scene::Stage;
use super::{Caption, Look, MatchState, RasterError, View, raster};
use crate::engine::budget::Budget;
use crate::engine::rules::{Cell, Column, Game, IllegalMove};

/// A game as a GIF file, from its empty board on, a move to a frame. It loops, and rests on the last frame.
pub fn gif(game: &Game, look: Look, delay: Duration, budget: &Budget) -> Result<Vec<u8>, RasterError> {
    Replay::from(game).gif(look, delay, budget)
}

/// What [`gif()`] draws, for an animation that begins later or points something out.
///
/// ```
/// use std::time::Duration;
/// use fourinarow::{budget::Budget, notation, render::{Look, Replay}, rules::Game};
///
/// let game: Game = "4455".parse()?;
/// let replay = Replay::from(&game).starting_at(3).with_line(notation::read_line("326", &game)?)?;
/// assert!(replay.gif(Look::default(), Duration::from_secs(1), &Budget::unlimited())?.starts_with(b"GIF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Replay {
    /// The view after each number of moves, until the end.
    earlier: Vec<View>,
    end: View,
    first_ply: usize,
    caption: Caption,
}

impl From<&Game> for Replay {
    fn from(game: &Game) -> Self {
        let mut last = None;
        let before = game.plies().map(|(position, column)| {
            View::new(position, last.replace(Cell { column, row: position.height(column) + 1 }))
        });
        Self { earlier: before.collect(), end: game.into(), first_ply: 0, caption: Caption::default() }
    }
}

impl Replay {
    /// Begins with the position after so many moves. More than the game has count as all of them.
    #[must_use]
    pub fn starting_at(self, ply: usize) -> Self {
        Self { first_ply: ply, ..self }
    }

    /// [`View::with_marks`], for the last frame.
    #[must_use]
    pub fn with_marks(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { end: self.end.with_marks(cells), ..self }
    }

    /// [`View::with_line`], for the last frame.
    pub fn with_line(self, columns: impl IntoIterator<Item = Column>) -> Result<Self, IllegalMove> {
        Ok(Self { end: self.end.with_line(columns)?, ..self })
    }

    /// Shows the game as a match. Every frame has the players' names, and the last one says how the match stands.
    #[must_use]
    pub fn with_match(self, state: MatchState, caption: Caption) -> Self {
        Self { end: self.end.with_match_state(state), caption, ..self }
    }

    /// The GIF file, with `delay` between moves.
    pub fn gif(&self, look: Look, delay: Duration, budget: &Budget) -> Result<Vec<u8>, RasterError> {
        let views: Vec<_> = self.earlier.iter().skip(self.first_ply).chain([&self.end]).copied().collect();
        raster::animate(Stage::new(self.end.position.size(), look), &views, &self.caption, delay, budget)
    }
}
