//! The one error type. Its code decides the HTTP status, and it is sent as an RFC 9457 problem.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use crate::engine::language::{Language, Message};
use crate::engine::notation::{Fault, GridError, MoveError};
use crate::engine::render::RasterError;
use crate::engine::rules::{Column, IllegalMove};

macro_rules! codes {
    ($($variant:ident = $status:literal, $name:literal, $title:literal;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        pub(crate) enum Code { $(#[serde(rename = $name)] $variant),* }

        impl Code {
            pub(crate) const fn status(self) -> u16 { match self { $(Self::$variant => $status),* } }
            pub(crate) const fn name(self) -> &'static str { match self { $(Self::$variant => $name),* } }
            const fn title(self) -> &'static str { match self { $(Self::$variant => $title),* } }
        }
    };
}

codes! {
    InvalidRequest = 400, "invalid_request", "Invalid request";
    Unauthorized = 401, "unauthorized", "Unauthorized";
    Forbidden = 403, "forbidden", "Forbidden";
    NotFound = 404, "not_found", "Not found";
    MethodNotAllowed = 405, "method_not_allowed", "Method not allowed";
    RequestTimeout = 408, "request_timeout", "Request timeout";
    Conflict = 409, "conflict", "Conflict";
    NotYourTurn = 409, "not_your_turn", "Not your turn";
    LimitReached = 409, "limit_reached", "Limit reached";
    CursorExpired = 410, "cursor_expired", "Cursor expired";
    PayloadTooLarge = 413, "payload_too_large", "Payload too large";
    InvalidMoves = 422, "invalid_moves", "Invalid moves";
    ColumnOutOfRange = 422, "column_out_of_range", "Column out of range";
    ColumnFull = 422, "column_full", "Column full";
    GameOver = 422, "game_over", "Game over";
    InvalidBoard = 422, "invalid_board", "Invalid board";
    InvalidSize = 422, "invalid_size", "Invalid size";
    UnknownDifficulty = 422, "unknown_difficulty", "Unknown difficulty";
    InvalidValue = 422, "invalid_value", "Invalid value";
    GameUnfinished = 422, "game_unfinished", "Game unfinished";
    NotSolved = 422, "not_solved", "Not solved";
    RateLimited = 429, "rate_limited", "Rate limited";
    Internal = 500, "internal", "Internal error";
    StoreDisabled = 501, "store_disabled", "Store disabled";
    Overloaded = 503, "overloaded", "Overloaded";
    StoreUnavailable = 503, "store_unavailable", "Store unavailable";
}

impl Code {
    /// The problems of a request that has moves to play.
    pub(crate) const OF_MOVES: &[Self] =
        &[Self::InvalidMoves, Self::ColumnOutOfRange, Self::ColumnFull, Self::GameOver, Self::Overloaded];

    /// The further problems of a request that may give a `board`.
    pub(crate) const OF_BOARDS: &[Self] = &[Self::InvalidBoard, Self::InvalidSize, Self::NotSolved];

    /// What to tell a player if the problem has no message of its own. `None` if only a program can be at fault.
    const fn message_key(self) -> Option<&'static str> {
        Some(match self {
            Self::InvalidRequest | Self::MethodNotAllowed | Self::RequestTimeout => return None,
            Self::CursorExpired | Self::PayloadTooLarge | Self::Internal => return None,
            Self::Unauthorized => "problem-unauthorized",
            Self::Forbidden => "problem-forbidden",
            Self::NotFound => "problem-not-found",
            Self::Conflict => "problem-conflict",
            Self::NotYourTurn => "problem-not-your-turn",
            Self::LimitReached => "problem-limit-reached",
            Self::InvalidMoves | Self::ColumnOutOfRange | Self::ColumnFull => "problem-invalid-moves",
            Self::GameOver => "problem-game-over",
            Self::InvalidBoard => "problem-invalid-board",
            Self::InvalidSize => "problem-invalid-size",
            Self::UnknownDifficulty => "problem-unknown-difficulty",
            Self::InvalidValue => "problem-invalid-value",
            Self::GameUnfinished => "problem-game-unfinished",
            Self::NotSolved => "problem-not-solved",
            Self::RateLimited => "problem-rate-limited",
            Self::StoreDisabled => "problem-store-disabled",
            Self::Overloaded | Self::StoreUnavailable => "problem-busy",
        })
    }

    /// The `detail` is shown to the client. It should name the cause, and what to do about it.
    pub(crate) fn because(self, detail: impl ToString) -> Problem {
        Problem(Box::new(Details {
            uri: format!("urn:fourinarow:problem:{}", self.name()),
            title: self.title(),
            status: self.status(),
            detail: detail.to_string(),
            code: self,
            message: None,
            lang: None,
            for_player: self.message_key().map(Message::new),
            ply: None,
            legal_columns: None,
            retry_after: (self.status() == 503).then_some(Duration::from_secs(1)),
            cause: None,
        }))
    }
}

/// Its details are boxed to keep every `Result` small.
#[derive(Debug, Clone, Serialize, thiserror::Error)]
#[error("{}", .0.detail)]
pub(crate) struct Problem(pub(crate) Box<Details>);

/// An error, in the form of RFC 9457.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[schema(as = Problem)]
pub(crate) struct Details {
    /// A URI that names the kind of problem.
    #[serde(rename = "type")]
    uri: String,
    title: &'static str,
    /// The HTTP status.
    status: u16,
    /// What went wrong and how to fix it, for the app's developer.
    pub(crate) detail: String,
    /// The kind of problem, for a program to act on, such as `column_full`. More may be added.
    #[schema(value_type = String)]
    pub(crate) code: Code,
    /// If a player can cause the problem: a sentence in `lang` that is fit to show to them as it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    /// The language of `message`.
    #[serde(skip_serializing_if = "Option::is_none")]
    lang: Option<String>,
    /// `message`, before the language is known.
    #[serde(skip)]
    for_player: Option<Message>,
    /// If a move was refused: which move it was, counting from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<usize>,
    /// If a move was refused: the columns that could have been played.
    #[serde(skip_serializing_if = "Option::is_none")]
    legal_columns: Option<Vec<usize>>,
    #[serde(skip)]
    pub(crate) retry_after: Option<Duration>,
    /// What failed on our side. A problem that has a cause is logged as an error, and the client never sees the cause.
    #[serde(skip)]
    pub(crate) cause: Option<String>,
}

impl std::ops::Deref for Problem {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl Problem {
    pub(crate) const CONTENT_TYPE: &str = "application/problem+json";

    /// A fault of our own.
    pub(crate) fn internal(cause: impl ToString) -> Self {
        let detail = "the server failed; the cause is in its log, under this reply's X-Request-Id";
        Code::Internal.because(detail).caused_by(cause)
    }

    pub(crate) fn overloaded() -> Self {
        Code::Overloaded.because("the server is too busy to do this in time: try again shortly")
    }

    /// Gives the player a more exact message than the code's own: a key of `languages/en.ftl`, or a [`Message`].
    pub(crate) fn saying(mut self, message: impl Into<Message>) -> Self {
        self.0.for_player = Some(message.into());
        self
    }

    /// Fills in `message`. A front end does this once, just before it sends the problem.
    pub(crate) fn in_language(mut self, language: &Language) -> Self {
        self.0.message = self.for_player.as_ref().map(|message| language.say(message));
        self.0.lang = self.message.is_some().then(|| language.tag().to_owned());
        self
    }

    pub(crate) fn caused_by(mut self, cause: impl ToString) -> Self {
        self.0.cause = Some(cause.to_string());
        self
    }

    pub(crate) fn retry_after(mut self, wait: Duration) -> Self {
        self.0.retry_after = Some(wait);
        self
    }
}

impl From<MoveError> for Problem {
    fn from(error: MoveError) -> Self {
        let code = match error.fault() {
            Fault::Unreadable | Fault::Mixed | Fault::Grouped | Fault::Misplaced { .. } | Fault::Misnumbered => {
                Code::InvalidMoves
            }
            Fault::Illegal(IllegalMove::ColumnOutOfRange) => Code::ColumnOutOfRange,
            Fault::Illegal(IllegalMove::ColumnFull) => Code::ColumnFull,
            Fault::Illegal(IllegalMove::GameOver) => Code::GameOver,
        };
        let mut problem = code.because(&error);
        let offering_columns = |key| Message::new(key).with("columns", Vec::from_iter(error.legal_columns()));
        match code {
            _ if error.legal_columns().next().is_none() => problem = problem.saying("problem-game-over"),
            Code::ColumnOutOfRange => problem = problem.saying(offering_columns("problem-no-such-column")),
            Code::ColumnFull => problem = problem.saying(offering_columns("problem-column-full")),
            _ => {}
        }
        problem.0.ply = Some(error.ply());
        problem.0.legal_columns = Some(error.legal_columns().map(Column::number).collect());
        problem
    }
}

impl From<GridError> for Problem {
    fn from(error: GridError) -> Self {
        Code::InvalidBoard.because(error)
    }
}

impl From<RasterError> for Problem {
    fn from(error: RasterError) -> Self {
        if matches!(error, RasterError::Exhausted(_)) { Self::overloaded() } else { Self::internal(error) }
    }
}
