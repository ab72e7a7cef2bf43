//! A stored game, which is both a row and a reply.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Difficulty;
use crate::api::{ENGINE_VERSION, Result};
use crate::engine::notation;
use crate::engine::rules::{Game, Outcome, Side, Status};
use crate::server::database::{Transaction, flag, insert, params};
use crate::server::players::{GroupId, Player, PlayerId, id};
use crate::server::time::Time;

id! {
    /// It is unique among one player's games.
    GameId
}

/// A game in a player's history.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub(crate) struct StoredGame {
    #[schema(value_type = String)]
    pub(crate) id: GameId,
    pub(crate) size: String,
    /// A level, or a strength as `strength-37`.
    pub(crate) difficulty: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) strength: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) seed: Option<i64>,
    /// The colour that the person played.
    pub(crate) side: Side,
    /// Present, and `blue`, when blue moved first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) first: Option<Side>,
    pub(crate) moves: String,
    #[serde(deserialize_with = "flag")]
    pub(crate) resigned: bool,
    #[serde(skip_serializing_if = "Option::is_none", alias = "group_id")]
    #[schema(value_type = Option<String>)]
    pub(crate) group: Option<GroupId>,
    /// How the game ended for the person, from replaying its moves.
    pub(crate) outcome: Outcome,
    /// Whether this is a win in which the level could have chosen every one of its moves.
    #[serde(deserialize_with = "flag")]
    pub(crate) verified: bool,
    /// For a win or a draw that could not be confirmed: the first of the engine's moves that is in doubt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) unverified_ply: Option<i64>,
    /// `not_a_move_of_this_level`, `too_costly_to_check` or `no_seed`. More may be added.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) unverified_reason: Option<String>,
    /// The version of the engine when the game was stored.
    pub(crate) engine_version: String,
    #[schema(value_type = String, format = DateTime)]
    pub(crate) played_at: Time,
    /// Orders the games that were played at the same moment.
    #[serde(skip_serializing)]
    pub(crate) serial: i64,
}

/// A game's time and serial number, which are its place in its player's history.
pub(crate) type Cursor = (Time, i64);

impl StoredGame {
    /// A game that has just ended. An unfinished one counts as resigned, and a win as verified.
    pub(crate) fn new(id: GameId, game: &Game, side: Side, difficulty: Difficulty, seed: Option<u32>) -> Self {
        let outcome = match game.status() {
            Status::Won { winner } if winner == side => Outcome::Win,
            Status::Won { .. } | Status::InProgress { .. } => Outcome::Loss,
            Status::Draw => Outcome::Draw,
        };
        Self {
            id,
            size: game.size().to_string(),
            difficulty: difficulty.to_string(),
            strength: difficulty.strength(),
            // A level's moves are checked against every seed, so only a strength's seed matters.
            seed: difficulty.strength().and(seed).map(i64::from),
            side,
            first: Some(game.position().first()).filter(|&first| first == Side::Blue),
            moves: notation::write_moves(game),
            resigned: !game.position().is_over(),
            group: None,
            outcome,
            verified: outcome == Outcome::Win,
            unverified_ply: None,
            unverified_reason: None,
            engine_version: ENGINE_VERSION.to_owned(),
            played_at: Time::now(),
            serial: 0,
        }
    }

    pub(super) fn is_same_game_as(&self, other: &Self) -> bool {
        let [one, other] = [self, other]
            .map(|game| (&game.size, &game.difficulty, game.seed, game.side, game.first, &game.moves, &game.group));
        one == other
    }

    pub(crate) async fn read(tx: &dyn Transaction, player: &PlayerId, id: &GameId) -> Result<Option<Self>> {
        tx.optional(&select("AND id = $2"), params![player, id]).await
    }

    /// A page of a player's games, newest first, and the cursor of the next page if there is one.
    pub(crate) async fn page(
        tx: &dyn Transaction,
        player: &PlayerId,
        before: Option<Cursor>,
        limit: usize,
    ) -> Result<(Vec<Self>, Option<Cursor>)> {
        let (played_at, serial) = before.unwrap_or((Time(i64::MAX), 0));
        let page = select("AND (played_at, serial) < ($2, $3) ORDER BY played_at DESC, serial DESC LIMIT $4");
        let mut games: Vec<Self> = tx.all(&page, params![player, played_at, serial, limit + 1]).await?;
        let has_more = games.len() > limit;
        games.truncate(limit);
        let next = games.last().filter(|_| has_more).map(|game| (game.played_at, game.serial));
        Ok((games, next))
    }

    pub(super) fn insert(&self, tx: &dyn Transaction, player: &Player) -> Result<()> {
        insert!(
            tx,
            games {
                player_id: &player.id,
                id: &self.id,
                size: &*self.size,
                difficulty: &*self.difficulty,
                seed: self.seed,
                side: self.side.name(),
                first_side: self.first.unwrap_or(Side::Red).name(),
                moves: &*self.moves,
                resigned: self.resigned,
                group_id: self.group.as_ref(),
                outcome: self.outcome.name(),
                verified: self.verified,
                unverified_ply: self.unverified_ply,
                unverified_reason: self.unverified_reason.as_deref(),
                engine_version: &*self.engine_version,
                played_at: self.played_at,
                serial: player.serial,
            }
        )
    }
}

fn select(rest: &str) -> String {
    let strength = Difficulty::STRENGTH_COLUMN;
    format!("SELECT *, nullif(first_side, 'red') AS first, {strength} FROM games WHERE player_id = $1 {rest}")
}
