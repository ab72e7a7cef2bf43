//! Turns the position that a client gave into a game.

use utoipa::openapi::ObjectBuilder;

use super::position::PositionFields;
use super::{Code, Cost, Fields, GameReply, Play, Request, Result};
use crate::engine::budget::Budget;
use crate::engine::notation::{self, Grid, ORDER_NODES};
use crate::engine::rules::{Game, Position};

/// For a grid from a real game, finding an order of moves takes about one node for each disc.
const EASY_ORDER_NODES: u64 = 1024;

/// A position as the client gave it.
#[derive(Debug)]
pub(crate) enum Given {
    Moves(Game),
    Grid(Grid),
}

impl Request for Given {
    fn field_names() -> Vec<&'static str> {
        PositionFields::field_names()
    }

    fn take(fields: &mut Fields) -> Result<Self> {
        PositionFields::take(fields)?.read()
    }

    fn describe(object: ObjectBuilder) -> ObjectBuilder {
        PositionFields::describe(object)
    }
}

impl Given {
    /// The game, after `play` if there is one. A grid needs a search for moves that lead to it.
    pub(crate) fn game(&self, play: Option<&Play>, budget: &Budget) -> Result<Game> {
        let no_order = |_| {
            Code::NotSolved
                .because("finding an order of moves that leads to this `board` took too long: send `moves` instead")
        };
        let mut game = match self {
            Self::Moves(game) => game.clone(),
            Self::Grid(grid) => grid.reach(&budget.with_nodes(ORDER_NODES)).map_err(no_order)??,
        };
        if let Some(Play(column)) = play {
            if matches!(self, Self::Grid(grid) if grid.has_other_numbers)
                && notation::plain(column).starts_with(char::is_numeric)
            {
                return Err(Code::InvalidBoard.because(
                    "`play` counts from 1 at the left, but `board` numbers its columns from 0 or from the right: \
                     number them from 1, or give `play` as a letter, with a for the left column",
                ));
            }
            notation::play_typed(&mut game, column)?;
        }
        Ok(game)
    }

    /// The cost of finding the game and then doing some work on its position.
    pub(crate) fn cost(&self, play: Option<&Play>, of_work: impl FnOnce(&Position) -> Cost) -> Cost {
        match self.game(play, &Budget::unlimited().with_nodes(EASY_ORDER_NODES)) {
            Ok(game) => of_work(game.position()),
            Err(problem) if problem.code == Code::NotSolved => Cost::Long,
            // The request will be refused, and need not wait for that.
            Err(_) => Cost::Trivial,
        }
    }

    /// Describes a game that was reached from this position.
    pub(crate) fn reply(&self, game: &Game) -> GameReply {
        let reply = GameReply::from(game);
        if matches!(self, Self::Grid(_)) { reply.with_moves_inferred() } else { reply }
    }
}
