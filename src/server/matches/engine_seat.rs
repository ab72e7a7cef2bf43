//! The engine as one of a match's players.
//!
//! Its move is searched for outside any transaction, and then saved together with the player's. So a stored match is
//! never waiting for the engine.

use crate::api::operations::make_move::{MakeMove, MoveRequest};
use crate::api::{Code, Problem, Result};
use crate::engine::rules::{Column, Game, Side};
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

    /// The move that `/v1/move` would give, which queues in the same way. The game must not be over.
    pub(super) async fn choose(self, game: &Game, scheduler: &Scheduler, caller: &Caller) -> Result<Column> {
        let request = match self.difficulty {
            Difficulty::Level(level) => MoveRequest::new(game.clone(), Some(level), None, self.seed),
            Difficulty::Strength(strength) => MoveRequest::new(game.clone(), None, Some(strength), self.seed),
        };
        let reply = scheduler.answer::<MakeMove>(request, caller.client).await?;
        reply.column.and_then(Column::new).ok_or_else(|| Problem::internal("the engine found no move"))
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
