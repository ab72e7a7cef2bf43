//! Storing a game that a player says they played, and listing their games.

use std::time::Duration;

use actix_web::http::StatusCode;
use actix_web::web::{Data, Json, Path};
use futures_util::future::try_join;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::openapi::{KnownFormat, RefOr, Schema, SchemaFormat};
use utoipa::{IntoParams, ToSchema};

use super::games::Cursor;
use super::{Difficulty, GameId, StoredGame, add_game};
use crate::api::{Code, Cost, Field, Kind, Moves, Problem, Result, Seed, read_game, request, string};
use crate::engine::Engine;
use crate::engine::analysis::{Strength, claim};
use crate::engine::rules::{Outcome, Side, Size};
use crate::server::http::{Deferred, created_if};
use crate::server::players::{Account, Clearing, GroupId, PageLength, Player, PlayerPath, page_length, still_clearing};
use crate::server::scheduler::Scheduler;
use crate::server::time::Time;

/// The check of a win is limited by nodes. This limit only ends one that the machine is too busy to finish.
const CHECK_TIME: Duration = Duration::from_secs(25);

request! {
    /// A game against the engine.
    #[example({"moves": "4343434", "difficulty": "beginner", "side": "blue"})]
    StoreGameRequest {
        /// All the columns played, by both sides.
        moves: Moves,
        /// The level that the engine played at. This or `strength` is needed.
        difficulty: Option<Difficulty>,
        /// In place of `difficulty`: the strength that the engine played at.
        strength: Option<Strength>,
        /// With `strength`: the `seed` that the whole game used, from 0 to 4294967295. Without it a win is not
        /// verified.
        seed: Option<Seed>,
        /// The colour that the person played.
        side: Side,
        /// Columns by rows. If absent, `7x6`.
        size: Option<Size>,
        /// Who moved first. If absent, `red`.
        first: Option<Side>,
        /// True to store an unfinished game as a loss.
        resigned: Option<bool>,
        /// When the game was played, in RFC 3339, and at most a day ahead of the server's clock. If absent, now.
        played_at: Option<Time>,
        /// With the operator's key: a group, such as a chat server, in whose rankings the game counts too. It is
        /// written like an id.
        group: Option<GroupId>,
    }
}

impl Kind for Time {
    fn schema() -> RefOr<Schema> {
        string().format(Some(SchemaFormat::KnownFormat(KnownFormat::DateTime))).into()
    }

    fn read(field: Field) -> Result<Self> {
        // A game dated far ahead would end the player's streak until that day. One day allows for a wrong time zone.
        let is_plausible = |time: &Timestamp| (0..Timestamp::now().as_second() + 86_400).contains(&time.as_second());
        let time = field.text()?.trim().parse().ok().filter(is_plausible).map(|time| Self(time.as_microsecond()));
        time.ok_or_else(|| field.invalid("must be a past time in RFC 3339, such as 2026-01-31T18:30:00Z"))
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct GamePath {
    /// An id of your own for the game, such as a UUID, in the same characters as a player's.
    #[param(example = "game-1", pattern = "^[A-Za-z0-9:_.@-]{1,128}$")]
    game_id: String,
}

/// Store a game
///
/// The server replays the moves to find the outcome, and checks that the level could have played its side of a win.
/// It is safe to retry: the same game under the same id is stored once.
#[utoipa::path(put, path = "/v1/players/{id}/games/{game_id}", tag = "records", params(PlayerPath, GamePath),
    request_body = StoreGameRequest, security(("bearer" = [])),
    responses((status = 200, description = "Stored before", body = StoredGame), (status = 201, description = "Stored", body = StoredGame)))]
pub(super) async fn store_game(
    Account { id, visitor }: Account,
    scheduler: Data<Scheduler>,
    path: Path<GamePath>,
    request: Deferred<StoreGameRequest>,
) -> Result<(Json<StoredGame>, StatusCode)> {
    let (game_id, request) = (GameId::new(&path.game_id)?, request?.0);
    let difficulty = Difficulty::from_fields(request.difficulty, request.strength)?.ok_or_else(|| {
        Code::InvalidRequest.because("`difficulty` is missing, and this route needs it or `strength`")
    })?;
    let game = read_game(Some(&request.moves), request.size, request.first)?;
    let seed = request.seed.map(|seed| seed.0);
    visitor.require_key_for("`group`", request.group.is_some())?;
    if !game.position().is_over() && request.resigned != Some(true) {
        return Err(Code::GameUnfinished
            .because("the game is not over: send all its moves, or `resigned: true` to store it as a loss"));
    }
    let mut new =
        StoredGame { group: request.group, ..StoredGame::new(game_id.clone(), &game, request.side, difficulty, seed) };

    // A retry is answered from the database. It is not checked again, and counts against no limit.
    let player = id.clone();
    let find = visitor.database.read("game", async move |tx| StoredGame::read(tx, &player, &game_id).await);
    if let Some(earlier) = find.await? {
        return repeated(earlier, &new).map(|game| created_if(false, game));
    }
    visitor.caller.admit_game(&id.0)?;

    // A draw is checked too, since one against a strong level would raise the solo rating.
    if new.outcome != Outcome::Loss {
        let side = request.side.opponent();
        let check = move |engine: &Engine| match difficulty {
            Difficulty::Level(level) => claim::doubt(&game, level, side, engine.solver(), &engine.budget()),
            Difficulty::Strength(it) => claim::doubt_strength(&game, it, seed, side, engine.solver(), &engine.budget()),
        };
        // A check that runs out of time is an error, so that a true win is never stored as unverified for that reason.
        let doubt = scheduler.run(visitor.caller.client, Cost::Medium, CHECK_TIME, check).await?;
        if let Some(doubt) = doubt.map_err(|_| Problem::overloaded())? {
            (new.verified, new.unverified_ply) = (false, Some(doubt.ply as i64));
            new.unverified_reason = Some(doubt.reason.name().to_owned());
        }
    }

    let stored = visitor.database.write("put_game", async move |tx| {
        let (mut player, earlier) = try_join(Player::lock(tx, &id), StoredGame::read(tx, &id, &new.id)).await?;
        player.require_not_banned()?;
        if player.clearing != Clearing::Nothing {
            return Err(still_clearing());
        }
        if let Some(earlier) = earlier {
            return Ok((false, repeated(earlier, &new)?));
        }
        let new = StoredGame { played_at: request.played_at.unwrap_or_else(Time::now), ..new.clone() };
        add_game(tx, &mut player, &new).await.map(|()| (true, new))
    });
    stored.await.map(|(is_new, game)| created_if(is_new, game))
}

fn repeated(earlier: StoredGame, new: &StoredGame) -> Result<StoredGame> {
    let conflict = || Code::Conflict.because("another game is stored under this id: give each game an id of its own");
    Some(earlier).filter(|earlier| earlier.is_same_game_as(new)).ok_or_else(conflict)
}

request! {
    /// Which page of a history.
    HistoryRequest {
        /// How many games. If absent, 20.
        limit: Option<PageLength>,
        /// The `next_cursor` of the page before.
        cursor: Option<Cursor>,
    }
}

impl Kind for Cursor {
    fn read(field: Field) -> Result<Self> {
        // A time before 1970 is written in two's complement.
        let number = |hex| u64::from_str_radix(hex, 16).ok().map(u64::cast_signed);
        let cursor = field
            .text()?
            .trim()
            .split_once('-')
            .and_then(|(time, serial)| Some((Time(number(time)?), number(serial)?)));
        cursor.ok_or_else(|| field.invalid("must be the `next_cursor` of an earlier page"))
    }
}

/// A page of a player's games.
#[derive(Serialize, ToSchema)]
pub(super) struct HistoryReply {
    /// Newest first.
    games: Vec<StoredGame>,
    /// Send it as `cursor` for the next page. Absent on the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    next_cursor: Option<String>,
}

/// List a player's games
///
/// Newest first by `played_at`, a page at a time.
#[utoipa::path(get, path = "/v1/players/{id}/games", tag = "records", params(PlayerPath), security(("bearer" = [])),
    responses((status = 200, description = "A page of games", body = HistoryReply)))]
pub(super) async fn list_games(
    Account { id, visitor }: Account,
    request: Deferred<HistoryRequest>,
) -> Result<Json<HistoryReply>> {
    let HistoryRequest { limit, cursor } = request?.0;
    let page = visitor.database.read("games", async move |tx| {
        let (player, page) =
            try_join(Player::read(tx, &id), StoredGame::page(tx, &id, cursor, page_length(limit))).await?;
        Ok(if player.clearing == Clearing::Nothing { page } else { (Vec::new(), None) })
    });
    let (games, next) = page.await?;
    Ok(Json(HistoryReply { games, next_cursor: next.map(|(time, serial)| format!("{:x}-{serial:x}", time.0)) }))
}
