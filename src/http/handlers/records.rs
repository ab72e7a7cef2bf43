use actix_web::HttpResponse;
use actix_web::http::StatusCode;
use actix_web::web::{Data, Json, Path};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::http::extract::Input;
use crate::http::reply::Reply;
use crate::service::{Caller, Service};
use crate::store::Stored;
use crate::wire::NoFields;
use crate::wire::server::{
    HistoryReply, HistoryRequest, LeaderboardReply, LeaderboardRequest, NewPlayerReply, NewPlayerRequest, PlayerReply,
    PlayerRequest, StoreGameRequest, StoredGameReply, TokenReply,
};

/// A request whose faults are told only to a caller who may act for the player.
type Deferred<T> = Reply<Input<T>>;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(crate) struct PlayerPath {
    /// The player's id: 1 to 128 of letters, digits and `: _ . @ -`.
    #[param(example = "discord:1234", pattern = "^[A-Za-z0-9:_.@-]{1,128}$")]
    id: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(crate) struct GamePath {
    /// An id of your own for the game, such as a UUID, in the same characters as a player's.
    #[param(example = "game-1", pattern = "^[A-Za-z0-9:_.@-]{1,128}$")]
    game_id: String,
}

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

/// Replace a player's token
///
/// The old token stops working at once. With the operator's key, this also gives a token to a player who has none.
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

/// Read a leaderboard
///
/// The listed players with the most verified wins against one level. With the operator's key, entries carry `id`.
#[utoipa::path(get, path = "/v1/leaderboard", tag = "records", security((), ("bearer" = [])),
    responses((status = 200, description = "The leaderboard", body = LeaderboardReply)))]
pub(crate) async fn get_leaderboard(
    service: Data<Service>,
    caller: Caller,
    Input(request): Input<LeaderboardRequest>,
) -> Reply<Json<LeaderboardReply>> {
    Ok(Json(service.leaderboard(request.read(), &caller).await?.into()))
}

fn put_reply<T, R: From<T>>(Stored { value, is_new }: Stored<T>) -> (Json<R>, StatusCode) {
    (Json(value.into()), if is_new { StatusCode::CREATED } else { StatusCode::OK })
}
