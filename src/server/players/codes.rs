//! Short codes, which a person can type to bring their account to a new device.

use std::time::Duration;

use actix_web::http::StatusCode;
use actix_web::web::Json;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Account, Player, PlayerId, PlayerPath, tokens};
use crate::api::{Code, Field, Kind, NoFields, Result, request};
use crate::engine::notation;
use crate::server::caller::Caller;
use crate::server::database::{Database, insert, params};
use crate::server::http::Input;
use crate::server::secrets;
use crate::server::time::Time;

/// Crockford's base 32, which leaves out the letters that look like digits. Eight of these make 40 bits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 8;
const LIFE: Duration = Duration::from_mins(10);

/// A code for signing in on another device.
#[derive(Serialize, ToSchema)]
pub(super) struct CodeReply {
    /// Eight letters and digits.
    code: String,
    #[schema(value_type = String, format = DateTime)]
    expires_at: Time,
}

/// Make a code for a new device
///
/// Show it to the player, who types it on the other device. It works once, for ten minutes. A new code cancels the
/// last.
#[utoipa::path(post, path = "/v1/players/{id}/codes", tag = "records", params(PlayerPath), security(("bearer" = [])),
    responses((status = 201, description = "The code", body = CodeReply)))]
pub(super) async fn create_code(
    Account { id, visitor }: Account,
    _: Input<NoFields>,
) -> Result<(Json<CodeReply>, StatusCode)> {
    let code: String =
        secrets::random_bytes(LENGTH).iter().map(|&byte| char::from(ALPHABET[usize::from(byte % 32)])).collect();
    let (hash, expires_at) = (secrets::hash(&code), Time::now() + LIFE);
    let stored = visitor.database.write("create_code", async move |tx| {
        Player::lock(tx, &id).await?;
        insert!(
            tx,
            codes { player_id: &id, hash: &*hash, expires_at: expires_at },
            "ON CONFLICT (player_id) DO UPDATE SET hash = excluded.hash, expires_at = excluded.expires_at"
        )
    });
    stored.await.map(|()| (Json(CodeReply { code, expires_at }), StatusCode::CREATED))
}

request! {
    /// A code that a player has typed.
    #[example({"code": "the-code"})]
    SessionRequest {
        /// Letter case, spaces and hyphens do not matter.
        code: TypedCode,
    }
}

/// As it was issued, if it is a code at all.
#[derive(Debug)]
struct TypedCode(String);

impl Kind for TypedCode {
    fn read(field: Field) -> Result<Self> {
        // A code can be all digits, which a client may send as a number.
        let typed =
            field.value.as_u64().map_or_else(|| field.text().map(String::from), |digits| Ok(digits.to_string()))?;
        let code: String = notation::plain(&typed).chars().filter(|it| it.is_alphanumeric()).collect();
        Ok(Self(code.to_uppercase().replace('O', "0").replace(['I', 'L'], "1")))
    }
}

/// A player who has signed in on a new device.
#[derive(Serialize, ToSchema)]
pub(super) struct SessionReply {
    id: String,
    name: String,
    /// This device's own. The player's other tokens go on working.
    token: String,
}

/// Sign in with a code
///
/// Exchanges a code for a token. Guessing is limited, both for each client and for the server as a whole.
#[utoipa::path(post, path = "/v1/sessions", tag = "records", request_body = SessionRequest,
    responses((status = 201, description = "The player, with a token", body = SessionReply)))]
pub(super) async fn create_session(
    database: Database,
    caller: Caller,
    Input(request): Input<SessionRequest>,
) -> Result<(Json<SessionReply>, StatusCode)> {
    caller.admit_code()?;
    let hash = secrets::hash(&request.code.0);
    let session = database.write("create_session", async move |tx| {
        let wrong = || {
            let detail = "this code is wrong, has been used or has expired: make a new one on the other device";
            Code::Unauthorized.because(detail).saying("problem-wrong-code")
        };
        let select = "SELECT player_id FROM codes WHERE hash = $1 AND expires_at > $2";
        let id: PlayerId = tx.column(select, params![&*hash, Time::now()]).await?.pop().ok_or_else(wrong)?;
        Player::lock_all(tx, [&id])?;
        // Someone else may have used it while this waited for the lock.
        tx.rows("DELETE FROM codes WHERE hash = $1 RETURNING hash", params![&*hash]).await?.pop().ok_or_else(wrong)?;
        let player = Player::lock(tx, &id).await?;
        player.require_not_banned()?;
        Ok(SessionReply { token: tokens::issue_another(tx, &id).await?, id: id.0, name: player.name })
    });
    Ok((Json(session.await?), StatusCode::CREATED))
}
