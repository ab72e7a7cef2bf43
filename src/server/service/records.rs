//! A player's games against the engine.

use std::time::Duration;

use jiff::Timestamp;

use super::accounts::Account;
use super::{Difficulty, Error, Result};
use crate::api::{Cost, ENGINE_VERSION};
use crate::engine::Engine;
use crate::engine::analysis::claim;
use crate::engine::notation;
use crate::engine::rules::{Game, Outcome, Side, Status};
use crate::server::store::{Cursor, GameId, GroupId, NewGame, Played, Stored, StoredGame};

/// The check of a win is limited by nodes. This only ends one that the machine is too busy to finish.
const CHECK_TIME: Duration = Duration::from_secs(25);

/// A game that a player says they played.
#[derive(Debug, Clone)]
pub(crate) struct Claim {
    pub(crate) game: Game,
    pub(crate) difficulty: Difficulty,
    pub(crate) seed: Option<u32>,
    pub(crate) side: Side,
    pub(crate) resigned: bool,
    pub(crate) group: Option<GroupId>,
    pub(crate) played_at: Option<Timestamp>,
}

#[derive(Debug)]
pub(crate) struct History {
    pub(crate) games: Vec<StoredGame>,
    pub(crate) next: Option<Cursor>,
}

impl Account<'_> {
    pub(crate) async fn history(self, before: Option<Cursor>, limit: u32) -> Result<History> {
        // One more than is asked for tells whether another page follows.
        let games = self.service.storage.read("games", move |store| store.games(&self.id, before, limit + 1)).await?;
        let mut games = games.ok_or(Error::NoSuchPlayer)?;
        let has_more = games.len() > limit as usize;
        games.truncate(limit as usize);
        Ok(History { next: games.last().map(|game| game.at).filter(|_| has_more), games })
    }

    pub(crate) async fn put_game(self, id: GameId, claim: Claim) -> Result<Stored<StoredGame>> {
        if claim.group.is_some() && !self.caller.is_operator() {
            return Err(Error::OperatorOnly("`group`"));
        }
        let (played, outcome) = claim.replay()?;
        let player = self.id.clone();
        let game_id = id.clone();
        // A retry is answered from the store, without a second check, and counts against no limit.
        let earlier = self.service.storage.read("game", move |store| store.game(&player, &game_id)).await?;
        let stored = match earlier {
            Some(value) => Stored { value, is_new: false },
            None => {
                self.service.gate.admit_game(self.caller, &self.id)?;
                let at = claim.played_at;
                let doubt = if outcome == Outcome::Win { self.check(claim).await? } else { None };
                let game = NewGame {
                    id,
                    played: played.clone(),
                    outcome,
                    verified: outcome == Outcome::Win && doubt.is_none(),
                    doubt: doubt.map(|doubt| (doubt.ply as i64, doubt.reason.name().to_owned())),
                    engine_version: ENGINE_VERSION.to_owned(),
                    at,
                };
                let stored =
                    self.service.storage.write("put_game", move |store| store.put_game(&self.id, game)).await?;
                stored.ok_or(Error::NoSuchPlayer)?
            }
        };
        if stored.value.played == played { Ok(stored) } else { Err(Error::Conflict) }
    }

    /// A check that cannot be finished is an error, so that a true win is never stored as unverified for want of time.
    async fn check(&self, Claim { game, difficulty, seed, side, .. }: Claim) -> Result<Option<claim::Doubt>> {
        let check = move |engine: &Engine| match difficulty {
            Difficulty::Level(level) => claim::doubt(&game, level, side.opponent(), engine.solver(), &engine.budget()),
            Difficulty::Strength(strength) => {
                claim::doubt_strength(&game, strength, seed, side.opponent(), engine.solver(), &engine.budget())
            }
        };
        self.service
            .scheduler
            .run(self.caller.client(), Cost::Medium, CHECK_TIME, check)
            .await?
            .or(Err(Error::Overloaded))
    }
}

impl Claim {
    /// The game in its plain form, and how it ended for the player. A finished game cannot be resigned.
    fn replay(&self) -> Result<(Played, Outcome)> {
        let (outcome, resigned) = match self.game.status() {
            Status::Won { winner } => (if winner == self.side { Outcome::Win } else { Outcome::Loss }, false),
            Status::Draw => (Outcome::Draw, false),
            Status::InProgress { .. } if self.resigned => (Outcome::Loss, true),
            Status::InProgress { .. } => return Err(Error::Unfinished),
        };
        let size = self.game.size().to_string();
        let difficulty = self.difficulty.to_string();
        Ok((
            Played {
                size,
                difficulty,
                seed: self.seed.map(i64::from),
                side: self.side,
                first: self.game.position().first(),
                moves: notation::write_moves(&self.game),
                resigned,
                group: self.group.clone(),
            },
            outcome,
        ))
    }
}
