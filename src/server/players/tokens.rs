//! The tokens that stand for players. Only their hashes are stored.

use actix_web::http::StatusCode;
use actix_web::web::{Json, Path};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::access::unauthorized;
use super::{Account, Player, PlayerId, PlayerPath, Visitor};
use crate::api::{Code, NoFields, Result};
use crate::server::caller::Credential;
use crate::server::database::{Database, Transaction, flag, insert, params};
use crate::server::http::Input;
use crate::server::secrets;

/// For one player.
const MOST_TOKENS: i64 = 20;

#[derive(Deserialize)]
pub(super) struct Holder {
    pub(super) player_id: PlayerId,
    #[serde(deserialize_with = "flag")]
    pub(super) is_banned: bool,
    /// The hash of a token that this one replaced, and that can still repeat that request.
    replaced: Option<String>,
}

/// The player whose working token has this hash.
pub(super) async fn holder(database: &Database, hash: String) -> Result<Option<Holder>> {
    let find = "SELECT player_id, is_banned, (SELECT max(hash) FROM tokens WHERE player_id = used.player_id AND is_replaced = 1) AS replaced \
                FROM tokens AS used JOIN players ON id = player_id WHERE hash = $1 AND is_replaced = 0";
    let used = hash.clone();
    let holder =
        database.read("token_holder", async move |tx| tx.optional::<Holder>(find, params![&*used]).await).await?;
    let Some(Holder { player_id, replaced: Some(_), .. }) = &holder else { return Ok(holder) };
    let player_id = player_id.clone();
    // The new token has arrived, so the old one need not repeat its request. It may have done so just now, though.
    let confirmed = database.write("confirm_token", async move |tx| {
        Player::lock_all(tx, [&player_id])?;
        let holder = tx.optional::<Holder>(find, params![&*hash]).await?;
        let confirmed = holder.as_ref().map(|holder| &holder.player_id);
        tx.execute("DELETE FROM tokens WHERE player_id = $1 AND is_replaced = 1", params![confirmed]).map(|()| holder)
    });
    confirmed.await
}

/// Makes a token for a locked player.
pub(super) fn issue(tx: &dyn Transaction, player: &PlayerId) -> Result<String> {
    let token = secrets::random_hex(32);
    insert!(tx, tokens { hash: secrets::hash(&token), player_id: player }).map(|()| token)
}

/// Makes a token for a locked player who may have others already.
pub(super) async fn issue_another(tx: &dyn Transaction, player: &PlayerId) -> Result<String> {
    if tx.value::<i64>("SELECT count(*) FROM tokens WHERE player_id = $1 AND is_replaced = 0", params![player]).await?
        >= MOST_TOKENS
    {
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
/// All the old tokens stop working at once. If the reply is lost, the token that sent the request can send it again,
/// until the new one is first used. With the operator's key, this also gives a token to a player who has none.
#[utoipa::path(post, path = "/v1/players/{id}/token", tag = "records", params(PlayerPath), security(("bearer" = [])),
    responses((status = 200, description = "The new token", body = TokenReply)))]
pub(super) async fn replace_token(
    visitor: Visitor,
    path: Path<PlayerPath>,
    _: Input<NoFields>,
) -> Result<Json<TokenReply>> {
    let id = PlayerId::new(&path.id)?;
    let sent = match &visitor.caller.credential {
        // It may be a replaced token, which stands for no player anywhere else.
        Credential::Token { hash } if visitor.player.as_ref().is_none_or(|own| *own == id) => Some(hash.clone()),
        _ => visitor.acting_for(Some(id.clone())).map(|_| None)?,
    };
    let token = visitor.database.write("replace_token", async move |tx| {
        Player::lock_all(tx, [&id])?;
        let keep = "UPDATE tokens SET is_replaced = 1 WHERE player_id = $1 AND hash = $2 RETURNING hash";
        if sent.is_some() && tx.rows(keep, params![&id, sent.as_deref()]).await?.is_empty() {
            return Err(unauthorized());
        }
        Player::lock(tx, &id).await?;
        tx.execute(
            "DELETE FROM tokens WHERE player_id = $1 AND hash <> $2",
            params![&id, sent.as_deref().unwrap_or("")],
        )?;
        tx.execute("DELETE FROM codes WHERE player_id = $1", params![&id])?;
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
