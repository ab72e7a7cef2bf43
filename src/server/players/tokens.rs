//! The tokens that stand for players. Only their hashes are stored.

use actix_web::http::StatusCode;
use actix_web::web::Json;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Account, Player, PlayerId, PlayerPath};
use crate::api::{Code, NoFields, Result};
use crate::server::database::{Database, Transaction, insert, params};
use crate::server::http::Input;
use crate::server::secrets;

/// For one player.
const MOST_TOKENS: i64 = 20;

pub(super) async fn holder(database: &Database, hash: String) -> Result<Option<PlayerId>> {
    let find = "SELECT player_id FROM tokens WHERE hash = $1";
    database.read("token_holder", async move |tx| Ok(tx.column(find, params![&*hash]).await?.pop())).await
}

/// Makes a token for a locked player.
pub(super) fn issue(tx: &dyn Transaction, player: &PlayerId) -> Result<String> {
    let token = secrets::random_hex(32);
    insert!(tx, tokens { hash: secrets::hash(&token), player_id: player }).map(|()| token)
}

/// Makes a token for a locked player who may have others already.
pub(super) async fn issue_another(tx: &dyn Transaction, player: &PlayerId) -> Result<String> {
    if tx.value::<i64>("SELECT count(*) FROM tokens WHERE player_id = $1", params![player]).await? >= MOST_TOKENS {
        return Err(Code::LimitReached.because(format!(
            "this player already has {MOST_TOKENS} tokens: POST /v1/players/{{id}}/token replaces them all with one"
        )));
    }
    issue(tx, player)
}

/// A player's new token.
#[derive(Serialize, ToSchema)]
pub(super) struct TokenReply {
    /// It is shown only this once.
    token: String,
}

/// Replace a player's tokens
///
/// All the old tokens stop working at once. With the operator's key, this also gives a token to a player who has none.
#[utoipa::path(post, path = "/v1/players/{id}/token", tag = "records", params(PlayerPath), security(("bearer" = [])),
    responses((status = 200, description = "The new token", body = TokenReply)))]
pub(super) async fn replace_token(Account { id, visitor }: Account, _: Input<NoFields>) -> Result<Json<TokenReply>> {
    let token = visitor.database.write("replace_token", async move |tx| {
        Player::lock(tx, &id).await?;
        tx.execute("DELETE FROM tokens WHERE player_id = $1", params![&id])?;
        issue(tx, &id)
    });
    Ok(Json(TokenReply { token: token.await? }))
}

/// Add a token
///
/// For another device. The player's other tokens go on working, up to 20 in all.
#[utoipa::path(post, path = "/v1/players/{id}/tokens", tag = "records", params(PlayerPath), security(("bearer" = [])),
    responses((status = 201, description = "The further token", body = TokenReply)))]
pub(super) async fn add_token(
    Account { id, visitor }: Account,
    _: Input<NoFields>,
) -> Result<(Json<TokenReply>, StatusCode)> {
    let token = visitor.database.write("add_token", async move |tx| {
        Player::lock(tx, &id).await?;
        issue_another(tx, &id).await
    });
    Ok((Json(TokenReply { token: token.await? }), StatusCode::CREATED))
}
