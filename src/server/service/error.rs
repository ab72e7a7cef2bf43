use std::time::Duration;

use crate::api::Problem;
use crate::server::store::{MatchRefusal, StoreError};

/// Why an operation failed. The messages are for the client, and name the cure.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Problem(#[from] Problem),
    #[error(transparent)]
    Match(#[from] MatchRefusal),
    #[error("with the operator's key, say who plays: send {0}")]
    FieldForKey(&'static str),
    #[error("the game is not over: send all its moves, or `resigned: true` to store it as a loss")]
    Unfinished,
    #[error("`name` is needed to make a player")]
    NameMissing,
    #[error("send `Authorization: Bearer` with the player's current token, or the operator's key")]
    Unauthorized,
    #[error("the token is another player's: send this player's own, or the operator's key")]
    OtherPlayer,
    #[error("{0} needs the operator's key, sent as `Authorization: Bearer`")]
    KeyMissing(&'static str),
    #[error("{0} needs the operator's key")]
    OperatorOnly(&'static str),
    #[error("the operator's key is no player's token: read the player by id")]
    KeyIsNoPlayer,
    #[error("this player has {0} tokens, which is the most: POST /v1/players/{{id}}/token ends them all and gives one")]
    TooManyTokens(i64),
    #[error("there is no player with this id: make one first")]
    NoSuchPlayer,
    #[error("another game is stored under this id: give each game an id of its own")]
    Conflict,
    #[error("too many {what}: wait as long as Retry-After says")]
    RateLimited { what: &'static str, wait: Duration },
    #[error("the server is too busy to do this in time: try again shortly")]
    Overloaded,
    #[error("the records cannot be reached just now, though moves still work: send the same request again shortly")]
    StoreUnavailable(String),
    #[error("a reset or an erasure is still deleting this player's games: send the same request again shortly")]
    Clearing,
    #[error("this server keeps no records: it was started with `--database none`")]
    StoreDisabled,
    /// This text alone is for the log, and never reaches the client.
    #[error("{0}")]
    Internal(String),
}

impl Error {
    pub(crate) fn internal(cause: impl ToString) -> Self {
        Self::Internal(cause.to_string())
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Unavailable(cause) => Self::StoreUnavailable(cause),
            StoreError::Clearing => Self::Clearing,
            lasting => Self::internal(lasting),
        }
    }
}
