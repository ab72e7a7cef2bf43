//! What the players do in a match.

use actix_web::web::{Data, Json, Path};
use serde::Deserialize;
use utoipa::IntoParams;

use super::new_match::join;
use super::store::Matches;
use super::stored::{MatchId, StoredMatch};
use super::{MatchPath, MatchReply, Viewer};
use crate::api::{Code, Field, Kind, Play, Result, request};
use crate::engine::rules::Column;
use crate::server::database::Transaction;
use crate::server::http::Deferred;
use crate::server::players::{PlayerId, Visitor};
use crate::server::scheduler::Scheduler;
use crate::server::secrets;

pub(crate) enum Action {
    Join {
        invite: Option<String>,
        is_by_operator: bool,
    },
    /// Against the engine, nothing is saved until the move comes with the engine's `reply`.
    Play {
        ply: usize,
        typed: String,
        reply: Option<Column>,
    },
    Resign,
    Abort,
}

pub(crate) async fn act(tx: &dyn Transaction, id: &MatchId, player: &PlayerId, action: &Action) -> Result<StoredMatch> {
    let matches = Matches::lock(tx, [id]).await?;
    let mut stored = matches.edit(id)?;
    match action {
        Action::Join { invite, is_by_operator } => {
            require_invited(&stored, player, invite.as_deref())?;
            join(tx, &mut stored, player, *is_by_operator, matches.now).await?;
        }
        Action::Play { ply, typed, reply } => {
            let side = stored.acting_side(player)?;
            stored.play.play(side, *ply, typed, matches.now)?;
            if stored.engine_to_move().is_some() {
                let Some(reply) = reply else { return Ok(stored) };
                stored.play.play(side.opponent(), ply + 1, &reply.to_string(), matches.now)?;
            }
        }
        Action::Resign => stored.play.resign(stored.acting_side(player)?)?,
        Action::Abort => {
            stored.acting_side(player)?;
            stored.play.abort()?;
        }
    }
    matches.save(tx, stored).await
}

/// A challenge is for its own two players. Any other match is for whoever has an invite.
fn require_invited(stored: &StoredMatch, player: &PlayerId, invite: Option<&str>) -> Result<()> {
    match invite {
        _ if stored.challenged.is_some() => stored.acting_side(player).map(drop),
        Some(invite) if stored.invites.contains(&secrets::hash(invite)) => Ok(()),
        _ => Err(Code::Forbidden
            .because("joining needs this match's `invite`: ask for the link again")
            .saying("problem-wrong-invite")),
    }
}

/// One player's request about one match.
struct Actor {
    visitor: Visitor,
    player: PlayerId,
    id: MatchId,
}

impl Actor {
    fn new(visitor: Visitor, path: &MatchPath, named: Option<PlayerId>) -> Result<Self> {
        Ok(Self { player: visitor.acting_for(named)?, id: MatchId::new(&path.id)?, visitor })
    }

    async fn act(&self, action: Action) -> Result<StoredMatch> {
        let (id, player) = (self.id.clone(), self.player.clone());
        self.visitor.database.write("act_in_match", async move |tx| act(tx, &id, &player, &action).await).await
    }

    async fn answer(&self, action: Action) -> Result<Json<MatchReply>> {
        Ok(self.show(&self.act(action).await?))
    }

    fn show(&self, stored: &StoredMatch) -> Json<MatchReply> {
        Json(Viewer::new(&self.visitor, Some(self.player.clone())).show(stored))
    }
}

request! {
    /// Taking the free seat, or accepting a challenge.
    #[example({"invite": "the-invite"})]
    JoinRequest {
        /// The `invite` that the match's maker was given. A challenge or a rematch needs none.
        invite: Option<Invite>,
        /// With the operator's key: the id of the player who joins.
        player: Option<PlayerId>,
    }
}

#[derive(Debug)]
struct Invite(String);

impl Kind for Invite {
    fn read(field: Field) -> Result<Self> {
        Ok(Self(field.text()?.trim().to_ascii_lowercase()))
    }
}

/// Join a match
///
/// Takes the free seat, or accepts a challenge or a rematch. That starts the clock. It is safe to retry.
#[utoipa::path(post, path = "/v1/matches/{id}/join", tag = "matches", params(MatchPath), request_body = JoinRequest,
    security(("bearer" = [])), responses((status = 200, description = "The match", body = MatchReply)))]
pub(super) async fn join_match(
    visitor: Visitor,
    path: Path<MatchPath>,
    request: Deferred<JoinRequest>,
) -> Result<Json<MatchReply>> {
    let JoinRequest { invite, player } = visitor.require_token_or_key().and(request)?.0;
    let action = Action::Join { invite: invite.map(|invite| invite.0), is_by_operator: visitor.is_operator() };
    Actor::new(visitor, &path, player)?.answer(action).await
}

request! {
    /// A move in a match.
    #[example({"play": "4"})]
    MatchMoveRequest {
        /// Exactly one column. It may be what a person typed: `4`, `d` or a keycap.
        play: Play,
        /// With the operator's key: the id of the player who moves.
        player: Option<PlayerId>,
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct PlyPath {
    /// Which move of the game this is, counting both players' from 1: one more than the length of `game.moves`.
    #[param(example = 1, value_type = i32, minimum = 1)]
    ply: String,
}

/// Play a move in a match
///
/// The move is played only if its ply is the next one, and is yours. Against the engine, the reply has its answer too.
/// It is safe to retry: the same column at the same ply gets a 200 again.
#[utoipa::path(put, path = "/v1/matches/{id}/moves/{ply}", tag = "matches", params(MatchPath, PlyPath), request_body = MatchMoveRequest,
    security(("bearer" = [])), responses((status = 200, description = "The match", body = MatchReply)))]
pub(super) async fn play_in_match(
    visitor: Visitor,
    path: Path<MatchPath>,
    scheduler: Data<Scheduler>,
    ply: Path<PlyPath>,
    request: Deferred<MatchMoveRequest>,
) -> Result<Json<MatchReply>> {
    let MatchMoveRequest { play, player } = visitor.require_token_or_key().and(request)?.0;
    let ply = ply.ply.parse().ok().filter(|&ply| ply > 0);
    let ply = ply.ok_or_else(|| Code::InvalidValue.because("the ply must be a whole number, and the first is 1"))?;
    let actor = Actor::new(visitor, &path, player)?;
    let action = |reply| Action::Play { ply, typed: play.0.clone(), reply };
    let stored = actor.act(action(None)).await?;
    let Some(engine) = stored.engine_to_move() else { return Ok(actor.show(&stored)) };
    let reply = engine.choose(&stored.play.game, &scheduler, &actor.visitor.caller).await?;
    actor.answer(action(Some(reply))).await
}

request! {
    /// Who acts. A player with a token of their own sends nothing.
    #[example({})]
    ActorRequest {
        /// With the operator's key: the id of the player.
        player: Option<PlayerId>,
    }
}

impl ActorRequest {
    pub(super) fn named(visitor: &Visitor, request: Deferred<Self>) -> Result<Option<PlayerId>> {
        Ok(visitor.require_token_or_key().and(request)?.0.player)
    }
}

/// Resign a match
///
/// The other player wins. A match that is still waiting is abandoned, and counts for nobody. It is safe to retry.
#[utoipa::path(post, path = "/v1/matches/{id}/resign", tag = "matches", params(MatchPath), request_body = ActorRequest,
    security(("bearer" = [])), responses((status = 200, description = "The match", body = MatchReply)))]
pub(super) async fn resign_match(
    visitor: Visitor,
    path: Path<MatchPath>,
    request: Deferred<ActorRequest>,
) -> Result<Json<MatchReply>> {
    let named = ActorRequest::named(&visitor, request)?;
    Actor::new(visitor, &path, named)?.answer(Action::Resign).await
}

/// Call a match off
///
/// Either player may, until both sides have moved. It is also how a challenge or a rematch is declined or withdrawn.
/// The match is `abandoned`, and counts for nobody. Later this is a 409, and never a resignation. It is safe to retry.
#[utoipa::path(post, path = "/v1/matches/{id}/abort", tag = "matches", params(MatchPath), request_body = ActorRequest,
    security(("bearer" = [])), responses((status = 200, description = "The match", body = MatchReply)))]
pub(super) async fn abort_match(
    visitor: Visitor,
    path: Path<MatchPath>,
    request: Deferred<ActorRequest>,
) -> Result<Json<MatchReply>> {
    let named = ActorRequest::named(&visitor, request)?;
    Actor::new(visitor, &path, named)?.answer(Action::Abort).await
}
