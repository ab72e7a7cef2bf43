use actix_web::http::StatusCode;
use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, HttpResponse};
use serde::Deserialize;
use utoipa::IntoParams;

use super::{Deferred, PlayerPath};
use crate::api::{Code, NoFields};
use crate::server::http::events;
use crate::server::http::extract::Input;
use crate::server::http::reply::Reply;
use crate::server::service::{Caller, Service};
use crate::server::wire::{
    ActorRequest, JoinRequest, MatchListReply, MatchListRequest, MatchMoveRequest, MatchReply, NewMatchRequest,
    WaitRequest,
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(crate) struct MatchPath {
    /// The match's `id`.
    #[param(example = "the-match")]
    id: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(crate) struct PlyPath {
    /// Which move of the game this is, from 1: one more than the length of `game.moves`.
    #[param(example = 1, value_type = i32, minimum = 1)]
    ply: String,
}

impl PlyPath {
    fn read(&self) -> Reply<usize> {
        let ply = self.ply.parse().ok().filter(|&ply| ply > 0);
        ply.ok_or_else(|| Code::InvalidValue.because("the ply must be a whole number, and the first is 1"))
    }
}

/// Make a match
///
/// A player gets a match that waits, and a secret `invite` to pass to a friend along with the match's `id`. The
/// operator's key can seat two players at once, and rate the match.
#[utoipa::path(post, path = "/v1/matches", tag = "matches", params(("Idempotency-Key" = Option<String>, Header,
    description = "Any text of your own, such as a UUID. A request that repeats it gets the same match.")), request_body = NewMatchRequest,
    security(("bearer" = [])), responses((status = 201, description = "The match", body = MatchReply)))]
pub(crate) async fn create_match(
    service: Data<Service>,
    caller: Caller,
    http: HttpRequest,
    request: Deferred<NewMatchRequest>,
) -> Reply<(Json<MatchReply>, StatusCode)> {
    let participant = service.participant(&caller).await?;
    let key = http.headers().get("idempotency-key").map(|key| key.as_bytes()).filter(|key| !key.is_empty());
    let (stored, invite) = participant.create(request?.0.read()?, key).await?;
    Ok((Json(MatchReply::new(&stored, &participant.viewer).with_invite(invite)), StatusCode::CREATED))
}

/// Join a match
///
/// Takes the free seat, which starts the clock. It is safe to retry.
#[utoipa::path(post, path = "/v1/matches/{id}/join", tag = "matches", params(MatchPath), request_body = JoinRequest,
    security(("bearer" = [])), responses((status = 200, description = "The match", body = MatchReply)))]
pub(crate) async fn join_match(
    service: Data<Service>,
    caller: Caller,
    path: Path<MatchPath>,
    request: Deferred<JoinRequest>,
) -> Reply<Json<MatchReply>> {
    let participant = service.participant(&caller).await?;
    let (player, invite) = request?.0.read();
    let participant = participant.acting_for(player)?;
    Ok(Json(MatchReply::new(&participant.join(path.id.parse()?, &invite).await?, &participant.viewer)))
}

/// Play a move in a match
///
/// The move is played only if its ply is the next and is yours. It is safe to retry: the same column at the same ply
/// is a 200 again.
#[utoipa::path(put, path = "/v1/matches/{id}/moves/{ply}", tag = "matches", params(MatchPath, PlyPath), request_body = MatchMoveRequest,
    security(("bearer" = [])), responses((status = 200, description = "The match", body = MatchReply)))]
pub(crate) async fn play_in_match(
    service: Data<Service>,
    caller: Caller,
    path: Path<MatchPath>,
    ply: Path<PlyPath>,
    request: Deferred<MatchMoveRequest>,
) -> Reply<Json<MatchReply>> {
    let participant = service.participant(&caller).await?;
    let (player, typed) = request?.0.read();
    let participant = participant.acting_for(player)?;
    Ok(Json(MatchReply::new(&participant.play(path.id.parse()?, ply.read()?, typed).await?, &participant.viewer)))
}

/// Read a match, or wait for it to change
///
/// With `after`, this is a long poll: send the `version` that you have, and call again when the reply comes. It needs no
/// token, but with one a player is told their `side`.
#[utoipa::path(get, path = "/v1/matches/{id}", tag = "matches", params(MatchPath),
    security((), ("bearer" = [])), responses((status = 200, description = "The match", body = MatchReply)))]
pub(crate) async fn get_match(
    service: Data<Service>,
    caller: Caller,
    path: Path<MatchPath>,
    Input(request): Input<WaitRequest>,
) -> Reply<Json<MatchReply>> {
    let viewer = service.viewer(&caller).await?;
    let stored = service.wait_for_match(path.id.parse()?, request.read(), &caller).await?;
    Ok(Json(MatchReply::new(&stored, &viewer)))
}

/// Resign a match
///
/// The other player wins. A match that still waits is abandoned, and counts for nobody. It is safe to retry.
#[utoipa::path(post, path = "/v1/matches/{id}/resign", tag = "matches", params(MatchPath), request_body = ActorRequest,
    security(("bearer" = [])), responses((status = 200, description = "The match", body = MatchReply)))]
pub(crate) async fn resign_match(
    service: Data<Service>,
    caller: Caller,
    path: Path<MatchPath>,
    request: Deferred<ActorRequest>,
) -> Reply<Json<MatchReply>> {
    let participant = service.participant(&caller).await?.acting_for(request?.0.read())?;
    Ok(Json(MatchReply::new(&participant.resign(path.id.parse()?).await?, &participant.viewer)))
}

/// Watch a match
///
/// Server-Sent Events, for an `EventSource`. Each event's data is the whole match, and its id the `version`: first the
/// match as it is, and then after each change. The stream ends with the match.
#[utoipa::path(get, path = "/v1/matches/{id}/events", tag = "matches", params(MatchPath), security((), ("bearer" = [])),
    responses((status = 200, description = "The events", body = String, content_type = "text/event-stream"),
        (status = 204, description = "The match is over, and Last-Event-ID is its last version")))]
pub(crate) async fn watch_match(
    service: Data<Service>,
    caller: Caller,
    path: Path<MatchPath>,
    http: HttpRequest,
    _: Input<NoFields>,
) -> Reply<HttpResponse> {
    let viewer = service.viewer(&caller).await?;
    let last_seen = http.headers().get("last-event-id").and_then(|id| id.to_str().ok()?.trim().parse().ok());
    Ok(events::respond(service.watch(path.id.parse()?, &caller).await?, viewer, last_seen))
}

/// Offer or accept a rematch
///
/// The first of a finished match's players to call gets a new match that waits, with the colours swapped, and the old
/// one gains `rematch`. The other player's call starts it. It is safe to retry.
#[utoipa::path(post, path = "/v1/matches/{id}/rematch", tag = "matches", params(MatchPath), request_body = ActorRequest,
    security(("bearer" = [])), responses((status = 200, description = "The new match", body = MatchReply)))]
pub(crate) async fn rematch(
    service: Data<Service>,
    caller: Caller,
    path: Path<MatchPath>,
    request: Deferred<ActorRequest>,
) -> Reply<Json<MatchReply>> {
    let participant = service.participant(&caller).await?.acting_for(request?.0.read())?;
    Ok(Json(MatchReply::new(&participant.rematch(path.id.parse()?).await?, &participant.viewer)))
}

/// List a player's matches
///
/// Newest first, a page at a time.
#[utoipa::path(get, path = "/v1/players/{id}/matches", tag = "matches", params(PlayerPath),
    security(("bearer" = [])), responses((status = 200, description = "A page of matches", body = MatchListReply)))]
pub(crate) async fn list_matches(
    service: Data<Service>,
    caller: Caller,
    player: Path<PlayerPath>,
    request: Deferred<MatchListRequest>,
) -> Reply<Json<MatchListReply>> {
    let account = service.account(player.id.parse()?, &caller).await?;
    Ok(Json(account.matches(request?.0.read()).await?.into()))
}
