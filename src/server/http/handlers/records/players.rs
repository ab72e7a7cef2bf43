use actix_web::HttpResponse;
use actix_web::http::StatusCode;
use actix_web::web::{Data, Json, Path};

use super::{Deferred, PlayerPath, put_reply};
use crate::api::NoFields;
use crate::server::http::extract::Input;
use crate::server::http::reply::Reply;
use crate::server::service::{Caller, Service};
use crate::server::wire::{NewPlayerReply, NewPlayerRequest, PlayerReply, PlayerRequest, TokenReply};

/// Make a player
///
/// For an app or a page that can hold no secret of its own. Keep the `id` and the `token`: the token is shown this
/// once. A retry makes another player.
#[utoipa::path(post, path = "/v1/players", tag = "records", request_body = NewPlayerRequest,
    responses((status = 201, description = "The player, with the token", body = NewPlayerReply)))]
pub(crate) async fn create_player(
    service: Data<Service>,
    caller: Caller,
    Input(request): Input<NewPlayerRequest>,
) -> Reply<(Json<NewPlayerReply>, StatusCode)> {
    Ok((Json(service.sign_up(request.read(), &caller).await?.into()), StatusCode::CREATED))
}

/// Make or update a player under your own id
///
/// A bot's back end makes its players with the operator's key. A player's own token can change the name and `listed`.
#[utoipa::path(put, path = "/v1/players/{id}", tag = "records", params(PlayerPath), request_body = PlayerRequest, security(("bearer" = [])),
    responses((status = 200, description = "Updated", body = PlayerReply), (status = 201, description = "Made", body = PlayerReply)))]
pub(crate) async fn put_player(
    service: Data<Service>,
    caller: Caller,
    player: Path<PlayerPath>,
    request: Deferred<PlayerRequest>,
) -> Reply<(Json<PlayerReply>, StatusCode)> {
    Ok(put_reply(service.account(player.id.parse()?, &caller).await?.put(request?.0.read()).await?))
}

/// Read a player's records
///
/// Wins, losses, draws and streaks for each size and level that the player has played.
#[utoipa::path(get, path = "/v1/players/{id}", tag = "records", params(PlayerPath), security(("bearer" = [])),
    responses((status = 200, description = "The player", body = PlayerReply)))]
pub(crate) async fn get_player(
    service: Data<Service>,
    caller: Caller,
    player: Path<PlayerPath>,
    _: Input<NoFields>,
) -> Reply<Json<PlayerReply>> {
    Ok(Json(service.account(player.id.parse()?, &caller).await?.get().await?.into()))
}

/// Erase a player
///
/// Deletes the name, the token, the games and the records for good.
#[utoipa::path(delete, path = "/v1/players/{id}", tag = "records", params(PlayerPath), security(("bearer" = [])),
    responses((status = 204, description = "Erased")))]
pub(crate) async fn erase_player(
    service: Data<Service>,
    caller: Caller,
    player: Path<PlayerPath>,
    _: Input<NoFields>,
) -> Reply<HttpResponse> {
    service.account(player.id.parse()?, &caller).await?.erase().await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Replace a player's tokens
///
/// All the old tokens stop working at once. With the operator's key, this also gives a token to a player who has none.
#[utoipa::path(post, path = "/v1/players/{id}/token", tag = "records", params(PlayerPath), security(("bearer" = [])),
    responses((status = 200, description = "The new token", body = TokenReply)))]
pub(crate) async fn replace_token(
    service: Data<Service>,
    caller: Caller,
    player: Path<PlayerPath>,
    _: Input<NoFields>,
) -> Reply<Json<TokenReply>> {
    Ok(Json(TokenReply { token: service.account(player.id.parse()?, &caller).await?.replace_token().await? }))
}

/// Add a token
///
/// For another device. The player's other tokens go on working, up to 20 in all.
#[utoipa::path(post, path = "/v1/players/{id}/tokens", tag = "records", params(PlayerPath), security(("bearer" = [])),
    responses((status = 201, description = "The further token", body = TokenReply)))]
pub(crate) async fn add_token(
    service: Data<Service>,
    caller: Caller,
    player: Path<PlayerPath>,
    _: Input<NoFields>,
) -> Reply<(Json<TokenReply>, StatusCode)> {
    let token = service.account(player.id.parse()?, &caller).await?.add_token().await?;
    Ok((Json(TokenReply { token }), StatusCode::CREATED))
}

/// Read the token's player
///
/// For a device that has only a token. The reply is the same as when the player is read by id.
#[utoipa::path(get, path = "/v1/me", tag = "records", security(("bearer" = [])),
    responses((status = 200, description = "The player", body = PlayerReply)))]
pub(crate) async fn get_me(service: Data<Service>, caller: Caller, _: Input<NoFields>) -> Reply<Json<PlayerReply>> {
    Ok(Json(service.own_account(&caller).await?.get().await?.into()))
}
