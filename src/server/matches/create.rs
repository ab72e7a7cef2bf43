//! The request that makes a match.

use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::http::StatusCode;
use actix_web::web::{Data, Json};
use serde::Deserialize;

use super::engine_seat::EngineSeat;
use super::new_match::{NewMatch, Start};
use super::pairing::pair;
use super::store::Matches;
use super::stored::{MatchId, StoredMatch, Terms};
use super::{MatchReply, Viewer};
use crate::api::{Between, Code, Field, Kind, Moves, Result, clash, read_game, request};
use crate::engine::analysis::Strength;
use crate::engine::notation;
use crate::engine::rules::{Side, Size};
use crate::server::database::{Transaction, insert, params};
use crate::server::http::Deferred;
use crate::server::players::{GroupId, PlayerId, Visitor, group_key};
use crate::server::records::{self, Difficulty};
use crate::server::scheduler::Scheduler;
use crate::server::secrets;

const DAY: u32 = 86_400;

/// An invite cannot be read back, so each retry gets a new one. The first and the newest others work, this many in all.
const MOST_INVITES: usize = 16;

request! {
    /// A match to make.
    #[example({"side": "red"})]
    NewMatchRequest {
        /// Columns by rows. If absent, `7x6`.
        size: Option<Size>,
        /// The colour that the player plays, which is `red`, `blue` or `random`. If absent, `random`.
        side: Option<ChosenSide>,
        /// To play the engine: its level, or `auto` for the player's `next_strength`. The result goes to their records.
        difficulty: Option<ChosenDifficulty>,
        /// To play the engine, in place of `difficulty`: from 1 to 100.
        strength: Option<Strength>,
        /// Whether to play anyone. You take the free seat of the oldest open match with the same size, clock, `rated`
        /// and `group`, whatever `side` says. If there is none, your own waits for two minutes.
        open: Option<bool>,
        /// Whoever takes longer over a move loses. If absent, three days, or 60 seconds in an open match. Against the
        /// engine there is no clock unless you ask for one.
        seconds_per_move: Option<Between<5, { 14 * DAY }>>,
        /// With the operator's key: the id of the player who makes the match, in place of `red` or `blue`.
        player: Option<PlayerId>,
        /// With the operator's key: the id of the player who plays red. If only one seat is filled, the match waits.
        red: Option<PlayerId>,
        /// With the operator's key: the id of the player who plays blue.
        blue: Option<PlayerId>,
        /// With `red` and `blue`: the id of the one who challenges. The match then waits until the other joins it.
        challenger: Option<PlayerId>,
        /// With `red` and `blue`: the columns played so far. If they end the game, the match is a result from
        /// elsewhere.
        moves: Option<Moves>,
        /// With the operator's key: whether the result changes the players' ratings. If absent, false.
        rated: Option<bool>,
        /// With the operator's key: a group, such as a chat server, in whose rankings the result counts too.
        group: Option<GroupId>,
    }
}

/// `None` leaves it to chance.
#[derive(Debug, Clone, Copy)]
struct ChosenSide(Option<Side>);

impl Kind for ChosenSide {
    fn read(field: Field) -> Result<Self> {
        field.one_of(&[Some(Side::Red), Some(Side::Blue), None].map(Self), |chosen| {
            chosen.0.map_or("random", Side::name)
        })
    }
}

/// `None` is `auto`.
#[derive(Debug, Clone, Copy)]
struct ChosenDifficulty(Option<Difficulty>);

impl Kind for ChosenDifficulty {
    fn read(field: Field) -> Result<Self> {
        let is_auto = field.text()?.trim().eq_ignore_ascii_case("auto");
        if is_auto { Ok(Self(None)) } else { Difficulty::read(field).map(Some).map(Self) }
    }
}

impl NewMatchRequest {
    async fn to_match(&self, visitor: &Visitor) -> Result<NewMatch> {
        let game = read_game(self.moves.as_ref(), self.size, None)?;
        let terms = Terms { is_rated: self.rated.unwrap_or(false), group: self.group.clone() };
        visitor
            .require_key_for("`moves`, `rated` or `group`", terms != Terms::default() || !game.moves().is_empty())?;
        let players = self.players(visitor)?;
        if players.len() == 1 && !game.moves().is_empty() {
            return Err(Code::InvalidRequest.because("`moves` needs both `red` and `blue`"));
        }
        let start = match self.engine(visitor, &players).await? {
            Some(difficulty) => Start::Engine(EngineSeat::new(difficulty)),
            None => self.start(&players)?,
        };
        let usual = match start {
            Start::Engine(_) => None,
            Start::Open => Some(60),
            _ => Some(3 * DAY),
        };
        let seconds = self.seconds_per_move.map(|seconds| seconds.0).or(usual);
        let time_per_move = seconds.map(|seconds| Duration::from_secs(seconds.into()));
        Ok(NewMatch { id: MatchId(secrets::random_hex(16)), players, start, game, time_per_move, terms })
    }

    fn side(&self) -> Option<Side> {
        self.side.and_then(|chosen| chosen.0)
    }

    fn named(&self) -> impl Iterator<Item = (Side, PlayerId)> {
        Side::ALL.into_iter().zip([&self.red, &self.blue]).filter_map(|(side, id)| Some((side, id.clone()?)))
    }

    fn players(&self, visitor: &Visitor) -> Result<Vec<(Side, PlayerId)>> {
        let Some((first, _)) = self.named().next() else {
            let side = self.side().unwrap_or_else(|| Side::ALL[secrets::random_number() as usize % 2]);
            return Ok(vec![(side, visitor.acting_for(self.player.clone())?)]);
        };
        if self.red == self.blue {
            return Err(Code::InvalidValue.because("`red` and `blue` are the same player: name two"));
        }
        if let Some(other) = self.side().map(|_| "side").or(self.player.as_ref().map(|_| "player")) {
            return Err(clash(other, first.name()));
        }
        visitor.require_key_for("seating players as `red` and `blue`", true)?;
        Ok(self.named().collect())
    }

    /// `None` unless the request is for a match against the engine.
    async fn engine(&self, visitor: &Visitor, players: &[(Side, PlayerId)]) -> Result<Option<Difficulty>> {
        if self.difficulty.is_none() && self.strength.is_none() {
            return Ok(None);
        }
        let player = players[0].1.clone();
        if players.len() > 1 || self.challenger.is_some() || self.open == Some(true) || self.rated == Some(true) {
            let detail = "a match against the engine has one player, and cannot be `open`, `rated` or a challenge";
            return Err(Code::InvalidRequest.because(detail));
        }
        match (self.difficulty, self.strength) {
            (Some(ChosenDifficulty(None)), Some(_)) => Err(clash("difficulty", "strength")),
            (Some(ChosenDifficulty(None)), None) => {
                let next =
                    visitor.database.read("next_strength", async move |tx| records::next_strength(tx, &player).await);
                Ok(Some(Difficulty::Strength(next.await?)))
            }
            (chosen, strength) => Difficulty::from_fields(chosen.and_then(|chosen| chosen.0), strength),
        }
    }

    fn start(&self, players: &[(Side, PlayerId)]) -> Result<Start> {
        match (players, &self.challenger) {
            ([_], None) if self.open == Some(true) => Ok(Start::Open),
            ([_], None) => Ok(Start::Invite(secrets::random_hex(16))),
            ([_, _], _) if self.open == Some(true) => {
                Err(Code::InvalidRequest.because("an open match finds the second player itself: name only one"))
            }
            (_, None) => Ok(Start::AtOnce),
            ([(_, one), (side, _)] | [(side, _), (_, one)], Some(challenger)) if one == challenger => {
                Ok(Start::Challenge(*side))
            }
            _ => Err(Code::InvalidRequest.because("`challenger` needs both `red` and `blue`, and must be one of them")),
        }
    }

    /// The same for every request that asks for the same. It is stored, so the form of its first part must stay.
    fn fingerprint(&self, new: &NewMatch) -> String {
        let seats: String = self.named().map(|(side, id)| format!("{side}={},", id.0)).collect();
        let side = self.side().map_or("", Side::name);
        let size = new.game.size();
        let moves = notation::write_moves(&new.game);
        let seconds = new.time_per_move.unwrap_or_default().as_secs();
        let Terms { is_rated, group } = &new.terms;
        let mut asked = format!("{side}{seats} {size} {moves} {seconds} {is_rated} {}", group_key(group.as_ref()));
        asked.extend(self.player.iter().map(|id| format!(" player={}", id.0)));
        asked.extend(self.challenger.iter().map(|id| format!(" challenger={}", id.0)));
        asked.extend(new.pool().map(|_| " open"));
        asked.extend(self.difficulty.map(|chosen| chosen.0.map_or(" auto".to_owned(), |it| format!(" {it}"))));
        asked.extend(self.strength.map(|strength| format!(" strength={strength}")));
        secrets::hash(&asked)
    }
}

/// Make a match
///
/// A player gets a match that waits, and a secret `invite` to pass to a friend along with the match's `id`. With `open`
/// they play anyone, and with `difficulty` or `strength` the engine. The operator's key can let one player challenge
/// another, or seat two at once, and can rate the match.
#[utoipa::path(post, path = "/v1/matches", tag = "matches", params(("Idempotency-Key" = Option<String>, Header,
    description = "Any text of your own, such as a UUID. A request that repeats it gets the same match.")), request_body = NewMatchRequest,
    security(("bearer" = [])), responses((status = 201, description = "The match", body = MatchReply)))]
pub(super) async fn create_match(
    visitor: Visitor,
    scheduler: Data<Scheduler>,
    http: HttpRequest,
    request: Deferred<NewMatchRequest>,
) -> Result<(Json<MatchReply>, StatusCode)> {
    let request = visitor.require_token_or_key().and(request)?.0;
    let new = request.to_match(&visitor).await?;
    let owner = visitor.player.as_ref().map_or("", |player| &player.0);
    let key = http.headers().get("idempotency-key").filter(|key| !key.is_empty());
    let key = key.map(|key| secrets::hash(&format!("{owner} {}", hex::encode(key))));
    let caller = visitor.caller.clone();
    let owner = owner.to_owned();
    let asked = request.fingerprint(&new);

    let new = new.with_opening(&scheduler, &caller).await?;
    let invite = new.start.invite().map(String::from);
    let stored = visitor.database.write("create_match", async move |tx| {
        if let Some(key) = &key
            && let Some(earlier) = made_earlier(tx, key, &asked).await?
        {
            return add_invite(tx, &earlier, new.start.invite()).await;
        }
        caller.admit_game(&owner)?;
        let stored = match new.pool() {
            Some(pool) => pair(tx, &new, &pool, caller.is_operator()).await?,
            None => new.create(tx, caller.is_operator()).await?,
        };
        if let Some(key) = &key {
            insert!(tx, match_requests { request_key: &**key, request_hash: &*asked, match_id: &stored.id })?;
        }
        Ok(stored)
    });
    let mut reply = Viewer::new(&visitor, visitor.player.clone().or(request.player)).show(&stored.await?);
    reply.invite = invite;
    Ok((Json(reply), StatusCode::CREATED))
}

/// The match that an earlier request made under the same Idempotency-Key.
async fn made_earlier(tx: &dyn Transaction, key: &str, asked: &str) -> Result<Option<MatchId>> {
    #[derive(Deserialize)]
    struct Earlier {
        match_id: MatchId,
        request_hash: String,
    }
    tx.lock_name(key)?;
    match tx.optional::<Earlier>("SELECT * FROM match_requests WHERE request_key = $1", params![key]).await? {
        Some(earlier) if earlier.request_hash != asked => Err(Code::Conflict
            .because("another match was asked for under this Idempotency-Key: give each match a key of its own")),
        earlier => Ok(earlier.map(|earlier| earlier.match_id)),
    }
}

async fn add_invite(tx: &dyn Transaction, id: &MatchId, invite: Option<&str>) -> Result<StoredMatch> {
    let matches = Matches::lock(tx, [id]).await?;
    let mut stored = matches.edit(id)?;
    stored.invites.extend(invite.map(secrets::hash));
    if stored.invites.len() > MOST_INVITES {
        stored.invites.remove(1);
    }
    matches.save(tx, stored).await
}
