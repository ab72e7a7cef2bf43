//! The engine as one of a match's players.
//!
//! Its move is searched for outside any transaction, and then saved together with the player's. So a stored match is
//! never waiting for the engine.

use serde_json::Value;

use crate::api::operations::make_move::{MakeMove, MoveRequest};
use crate::api::{Code, Fields, Problem, Request, Result};
use crate::engine::notation;
use crate::engine::rules::{Game, Side};
use crate::server::caller::Caller;
use crate::server::database::Transaction;
use crate::server::players::{Clearing, GroupId, Player, PlayerId};
use crate::server::records::{self, Difficulty, GameId, StoredGame};
use crate::server::scheduler::Scheduler;
use crate::server::secrets;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct EngineSeat {
    pub(super) difficulty: Difficulty,
    /// It is not shown during the match, since it would tell the engine's moves in advance.
    pub(super) seed: u32,
}

impl EngineSeat {
    pub(super) fn new(difficulty: Difficulty) -> Self {
        Self { difficulty, seed: secrets::random_number() }
    }

    /// Returns the game after the engine's move. It is the move that `/v1/move` would give, and queues in the same way.
    pub(super) async fn play(self, game: &Game, scheduler: &Scheduler, caller: &Caller) -> Result<Game> {
        let opponent = match self.difficulty {
            Difficulty::Level(level) => ("difficulty", Value::from(level.name())),
            Difficulty::Strength(strength) => ("strength", strength.get().into()),
        };
        let (moves, size) = (notation::write_moves(game), game.size().to_string());
        let fields = [opponent, ("moves", moves.into()), ("size", size.into()), ("seed", self.seed.into())];
        let fields = Fields::from_iter(fields.map(|(name, value)| (name.to_owned(), value)));
        let reply = scheduler.answer::<MakeMove>(MoveRequest::from_fields(fields)?, caller.client).await?;
        notation::read_moves(&reply.game.moves, game.size()).map_err(Problem::internal)
    }

    /// Adds a match that has just ended to the player's games. One that ends during a reset or an erasure goes with the
    /// rest of them.
    pub(super) async fn record(
        self,
        tx: &dyn Transaction,
        (side, player): (Side, &PlayerId),
        game: &Game,
        group: Option<GroupId>,
    ) -> Result<()> {
        let stored = StoredGame::new(GameId(secrets::random_hex(16)), game, side, self.difficulty, Some(self.seed));
        match Player::lock(tx, player).await {
            Ok(mut player) if player.clearing == Clearing::Nothing => {
                records::add_game(tx, &mut player, &StoredGame { group, ..stored }).await
            }
            Err(problem) if problem.code != Code::NotFound => Err(problem),
            _ => Ok(()),
        }
    }
}
