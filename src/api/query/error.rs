use std::time::Duration;

use crate::engine::notation::{GridError, MoveError};
use crate::engine::render::RasterError;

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
    #[error("there is no puzzle with the id {0}: /v1/puzzles/random gives one")]
    NoSuchPuzzle(String),
    #[error("no puzzle has both this `win_in` and this `theme`: leave one out")]
    NoPuzzleFits,
    #[error("this engine has no puzzles yet: load them first")]
    NoPuzzles,
    #[error("this system does not know what day it is: send `date`")]
    NoCalendar,
    #[error(transparent)]
    Picture(#[from] RasterError),
}
