use std::time::Duration;

use crate::notation::{GridError, MoveError};
use crate::render::RasterError;

/// Why a query has no answer. The messages are for the client, and name the cure.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error("`time_ms` is at most {} on this server", .most.as_millis())]
    TooLong { most: Duration },
    #[error("no order of moves for this grid was found or ruled out within the search's bound: send `moves` instead")]
    OrderNotFound,
    #[error("the position was not solved in time: /v1/analysis gives estimates where it has no proof")]
    NotSolved,
    #[error(transparent)]
    Picture(#[from] RasterError),
}
