//! Errors as RFC 9457 problems.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::Code;
use crate::api::query;
use crate::engine::notation::{Fault, GridError, MoveError};
use crate::engine::render::RasterError;
use crate::engine::rules::{Column, IllegalMove};

impl Code {
    pub(crate) fn because(self, detail: impl ToString) -> Problem {
        let (status, code, title) = self.parts();
        Problem(Box::new(Details {
            kind: format!("urn:fourinarow:problem:{code}"),
            title,
            status,
            detail: detail.to_string(),
            code,
            ply: None,
            legal_columns: None,
            retry_after: (status == 503).then_some(Duration::from_secs(1)),
            cause: None,
        }))
    }
}

/// Boxed, since every reader of a field may return one.
#[derive(Debug, Clone, Serialize, thiserror::Error)]
#[error("{}", .0.detail)]
pub(crate) struct Problem(pub(crate) Box<Details>);

/// An error, in the form of RFC 9457.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[schema(as = Problem)]
pub(crate) struct Details {
    /// A URI that names the kind of problem.
    #[serde(rename = "type")]
    kind: String,
    title: &'static str,
    /// The HTTP status.
    pub(crate) status: u16,
    /// The cause and the cure, for a person to read.
    pub(crate) detail: String,
    /// The kind of problem, for a program to act on, such as `column_full`. More may be added.
    pub(crate) code: &'static str,
    /// For a bad move, which one it is, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<usize>,
    /// For a bad move, the columns that could have been played.
    #[serde(skip_serializing_if = "Option::is_none")]
    legal_columns: Option<Vec<usize>>,
    #[serde(skip)]
    pub(crate) retry_after: Option<Duration>,
    /// What only the log is told.
    #[serde(skip)]
    pub(crate) cause: Option<String>,
}

impl Problem {
    pub(crate) const CONTENT_TYPE: &str = "application/problem+json";

    /// A fault of our own. The client gets a fixed text, and the log the cause.
    pub(crate) fn internal(cause: impl ToString) -> Self {
        let mut problem =
            Code::Internal.because("the server failed; the cause is in its log, under this reply's X-Request-Id");
        problem.0.cause = Some(cause.to_string());
        problem
    }
}

impl From<MoveError> for Problem {
    fn from(error: MoveError) -> Self {
        let code = match error.fault() {
            Fault::Unreadable | Fault::Mixed | Fault::Misplaced { .. } | Fault::Misnumbered => Code::InvalidMoves,
            Fault::Illegal(IllegalMove::ColumnOutOfRange) => Code::ColumnOutOfRange,
            Fault::Illegal(IllegalMove::ColumnFull) => Code::ColumnFull,
            Fault::Illegal(IllegalMove::GameOver) => Code::GameOver,
        };
        let mut problem = code.because(&error);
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

impl From<query::Error> for Problem {
    fn from(error: query::Error) -> Self {
        use query::Error::*;
        match error {
            Move(error) => error.into(),
            Grid(error) => error.into(),
            TooLong { .. } => Code::InvalidValue.because(error),
            NoSuchPuzzle(_) | NoPuzzleFits | NoPuzzles => Code::NotFound.because(error),
            NoCalendar => Code::InvalidRequest.because(error),
            OrderNotFound | NotSolved => Code::NotSolved.because(error),
            Picture(RasterError::Exhausted(_)) => {
                Code::Overloaded.because("the picture was not finished in time: try again shortly")
            }
            Picture(error) => Self::internal(error),
        }
    }
}
