use actix_web::HttpResponse;
use actix_web::http::StatusCode;
use actix_web::web::{Data, Json, Path};
use serde::Deserialize;
use utoipa::IntoParams;

use super::{Deferred, PlayerPath, put_reply};
use crate::api::NoFields;
use crate::server::http::extract::Input;
use crate::server::http::reply::Reply;
use crate::server::service::{Caller, Service};
use crate::server::wire::{HistoryReply, HistoryRequest, StoreGameRequest, StoredGameReply};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(crate) struct GamePath {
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
    responses((status = 200, description = "Stored before", body = StoredGameReply), (status = 201, description = "Stored", body = StoredGameReply)))]
pub(crate) async fn store_game(
    service: Data<Service>,
    caller: Caller,
    player: Path<PlayerPath>,
    game: Path<GamePath>,
    request: Deferred<StoreGameRequest>,
) -> Reply<(Json<StoredGameReply>, StatusCode)> {
    let account = service.account(player.id.parse()?, &caller).await?;
    Ok(put_reply(account.put_game(game.game_id.parse()?, request?.0.read()?).await?))
}

/// List a player's games
///
/// Newest first by `played_at`, a page at a time.
#[utoipa::path(get, path = "/v1/players/{id}/games", tag = "records", params(PlayerPath), security(("bearer" = [])),
    responses((status = 200, description = "A page of games", body = HistoryReply)))]
pub(crate) async fn list_games(
    service: Data<Service>,
    caller: Caller,
    player: Path<PlayerPath>,
    request: Deferred<HistoryRequest>,
) -> Reply<Json<HistoryReply>> {
    let account = service.account(player.id.parse()?, &caller).await?;
    let (before, limit) = request?.0.read();
    Ok(Json(account.history(before, limit).await?.into()))
}

/// Reset a player's records
///
/// Deletes the games and the records. The player and the token stay.
#[utoipa::path(delete, path = "/v1/players/{id}/games", tag = "records", params(PlayerPath), security(("bearer" = [])),
    responses((status = 204, description = "Reset")))]
pub(crate) async fn reset_games(
    service: Data<Service>,
    caller: Caller,
    player: Path<PlayerPath>,
    _: Input<NoFields>,
) -> Reply<HttpResponse> {
    service.account(player.id.parse()?, &caller).await?.reset().await?;
    Ok(HttpResponse::NoContent().finish())
}
