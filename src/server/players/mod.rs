//! Players: who they are, who may act for them, and how they are ranked.

mod access;
mod codes;
mod names;
mod player;
mod ranking;
mod ratings;
mod tokens;

use actix_web::http::StatusCode;
use actix_web::web::Json;
use serde::Serialize;
use utoipa::ToSchema;

pub(crate) use self::access::{ACCOUNT_ERRORS, Account, PlayerPath, STORE_ERRORS, Visitor, key_needed};
pub(crate) use self::names::{GroupId, PlayerId, PlayerName, check_id, group_key, id, overall_and};
pub(crate) use self::player::{Clearing, Player, banned, still_clearing};
pub(crate) use self::ranking::{Ranking, Tally};
pub(crate) use self::ratings::{RatingEntry, RatingKind, StoredRating, rating_ranking};
use crate::api::{Between, Code, Result, request};
use crate::server::caller::Caller;
use crate::server::database::Database;
use crate::server::http::{Endpoint, Input, endpoint};
use crate::server::secrets;

pub(super) fn endpoints() -> Vec<Endpoint> {
    vec![
        endpoint!(create_player, [STORE_ERRORS, &[Code::Forbidden]]),
        endpoint!(tokens::replace_token, [ACCOUNT_ERRORS]),
        endpoint!(tokens::add_token, [ACCOUNT_ERRORS, &[Code::LimitReached]]),
        endpoint!(codes::create_code, [ACCOUNT_ERRORS]),
        endpoint!(codes::create_session, [STORE_ERRORS, &[Code::Unauthorized, Code::Forbidden, Code::LimitReached]]),
        endpoint!(ratings::get_ratings, [STORE_ERRORS, &[Code::Unauthorized, Code::Forbidden]])
            .with_query::<ratings::RatingsRequest>(),
    ]
}

/// The most items that a page of a list has.
pub(crate) type PageLength = Between<1, 100>;

pub(crate) fn page_length(limit: Option<PageLength>) -> usize {
    limit.map_or(20, |limit| limit.0 as usize)
}

request! {
    /// A player to make.
    #[example({"name": "Player one"})]
    NewPlayerRequest {
        /// Plain text, without control characters. It need not be unique.
        name: PlayerName,
        /// Whether the player may appear in the rankings. If absent, true.
        listed: Option<bool>,
    }
}

/// A player who has just been made.
#[derive(Serialize, ToSchema)]
struct NewPlayer {
    id: String,
    name: String,
    listed: bool,
    /// Send it as `Authorization: Bearer`. It is shown only this once.
    token: String,
}

/// Make a player
///
/// For an app or a page, which cannot hold a secret of its own. Keep the `id` and the `token`, because the token is
/// shown only once. A retry makes another player.
#[utoipa::path(post, path = "/v1/players", tag = "records", request_body = NewPlayerRequest,
    responses((status = 201, description = "The player, with the token", body = NewPlayer)))]
async fn create_player(
    database: Database,
    caller: Caller,
    Input(request): Input<NewPlayerRequest>,
) -> Result<(Json<NewPlayer>, StatusCode)> {
    caller.admit_signup()?;
    let id = PlayerId(secrets::random_hex(12));
    let listed = request.listed.unwrap_or(true);
    let player = database.write("create_player", async move |tx| {
        Player::create(tx, &id, &request.name).await?;
        Player { listed, ..Player::lock(tx, &id).await? }.save(tx)?;
        Ok(NewPlayer { id: id.0.clone(), name: request.name.0.clone(), listed, token: tokens::issue(tx, &id)? })
    });
    Ok((Json(player.await?), StatusCode::CREATED))
}
