//! Who may act for a player. A handler states what it needs by taking a [`Visitor`] or an [`Account`].

use actix_web::dev::Payload;
use actix_web::http::Method;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;
use serde::Deserialize;
use utoipa::IntoParams;

use super::{PlayerId, banned, tokens};
use crate::api::{Code, Problem, Result};
use crate::server::caller::{Caller, Credential};
use crate::server::database::Database;

/// The problems of any route that uses the database.
pub(crate) const STORE_ERRORS: &[Code] = &[Code::InvalidValue, Code::StoreDisabled, Code::StoreUnavailable];

/// The problems of a route that also needs a token or the key.
pub(crate) const ACCOUNT_ERRORS: &[Code] = &[
    Code::Unauthorized,
    Code::Forbidden,
    Code::NotFound,
    Code::InvalidValue,
    Code::StoreDisabled,
    Code::StoreUnavailable,
];

/// Whoever calls a route that uses the database: a stranger, a player or the operator.
pub(crate) struct Visitor {
    pub(crate) caller: Caller,
    pub(crate) database: Database,
    /// The player whose token was sent.
    pub(crate) player: Option<PlayerId>,
}

impl FromRequest for Visitor {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let database = Database::extract(request);
        let caller = Caller::extract(request);
        // A ban is checked here, so that no route can forget it.
        let is_erasure =
            request.method() == Method::DELETE && request.match_pattern().as_deref() == Some("/v1/players/{id}");
        let is_open_to_banned = request.method().is_safe() || is_erasure;
        Box::pin(async move {
            let (database, caller) = (database.await?, caller.await?);
            let holder = match &caller.credential {
                Credential::Token { hash } => tokens::holder(&database, hash.clone()).await?,
                _ => caller.require_checked().map(|()| None)?,
            };
            if holder.as_ref().is_some_and(|holder| holder.is_banned && !is_open_to_banned) {
                return Err(banned());
            }
            Ok(Self { caller, database, player: holder.map(|holder| holder.player_id) })
        })
    }
}

impl Visitor {
    pub(crate) fn is_operator(&self) -> bool {
        self.caller.is_operator()
    }

    pub(crate) fn require_token_or_key(&self) -> Result<()> {
        if self.player.is_some() || self.is_operator() { Ok(()) } else { Err(unauthorized()) }
    }

    /// Refuses anyone but the operator, if a request `uses` something that only the operator may.
    pub(crate) fn require_key_for(&self, what: &str, uses: bool) -> Result<()> {
        if uses && !self.is_operator() { Err(key_needed(what, self.player.is_some())) } else { Ok(()) }
    }

    /// The player to act for. The operator must name one. A player need not, and cannot name anyone else.
    pub(crate) fn acting_for(&self, named: Option<PlayerId>) -> Result<PlayerId> {
        self.require_token_or_key()?;
        match (self.player.clone(), named) {
            (Some(own), Some(named)) if own != named => {
                Err(Code::Forbidden
                    .because("the token is another player's: send this player's own, or the operator's key"))
            }
            (own, named) => own
                .or(named)
                .ok_or_else(|| Code::InvalidRequest.because("with the operator's key, say who plays: send `player`")),
        }
    }
}

pub(super) fn unauthorized() -> Problem {
    Code::Unauthorized.because("send `Authorization: Bearer` with the player's current token, or the operator's key")
}

/// A player gets a 403 and not a 401, so that their app does not take the token for a bad one.
pub(crate) fn key_needed(what: &str, is_player: bool) -> Problem {
    let code = if is_player { Code::Forbidden } else { Code::Unauthorized };
    code.because(format!("{what} needs the operator's key, sent as `Authorization: Bearer`"))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(crate) struct PlayerPath {
    /// The player's id: 1 to 128 letters, digits and `: _ . @ -`.
    #[param(example = "discord:1234", pattern = "^[A-Za-z0-9:_.@-]{1,128}$")]
    pub(crate) id: String,
}

/// The player in a route's path. Holding this is the proof that the caller may act for them.
pub(crate) struct Account {
    pub(crate) id: PlayerId,
    pub(crate) visitor: Visitor,
}

impl FromRequest for Account {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let visitor = Visitor::extract(request);
        let path = actix_web::web::Path::<PlayerPath>::extract(request);
        Box::pin(async move {
            let visitor = visitor.await?;
            let path = path.await.map_err(Problem::internal)?;
            Ok(Self { id: visitor.acting_for(Some(PlayerId::new(&path.id)?))?, visitor })
        })
    }
}
