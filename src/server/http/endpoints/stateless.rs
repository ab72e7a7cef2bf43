//! The operations whose reply follows from the request alone.

use super::Fields::{Declared, Either, Query};
use super::{Endpoint, MOVES, endpoint, route};
use crate::api::Code::{self, *};
use crate::api::{self, schema};
use crate::server::http::handlers::{pictures, play, puzzles};

const POSITION: &[Code] =
    &[InvalidMoves, ColumnOutOfRange, ColumnFull, GameOver, InvalidBoard, InvalidSize, NotSolved, Overloaded];

pub(super) fn all() -> Vec<Endpoint> {
    vec![
        endpoint!(play::make_move, Either, [POSITION, &[UnknownDifficulty, InvalidValue]]),
        endpoint!(play::referee, Either, [POSITION]),
        endpoint!(play::list_levels, Declared, []),
        endpoint!(play::analyse, Either, [POSITION, &[InvalidValue]]),
        endpoint!(play::review, Either, [MOVES, &[InvalidSize, InvalidValue]]),
        endpoint!(play::solve, Query(schema::standalone::<api::SolveRequest>()), [MOVES, &[NotSolved]]),
        endpoint!(puzzles::daily_puzzle, Query(schema::standalone::<api::DailyPuzzleRequest>()), [&[InvalidValue]]),
        endpoint!(
            puzzles::random_puzzle,
            Query(schema::standalone::<api::RandomPuzzleRequest>()),
            [&[InvalidValue, NotFound]]
        ),
        endpoint!(puzzles::get_puzzle, Declared, [&[NotFound]]),
        endpoint!(puzzles::attempt_puzzle, Either, [MOVES, &[NotFound]]),
        endpoint!(puzzles::puzzle_solution, Declared, [&[NotFound]]),
        endpoint!(pictures::board_text, Either, [POSITION, &[InvalidValue]]),
        endpoint!(pictures::board_svg, Either, [POSITION, &[InvalidValue]]),
        endpoint!(pictures::board_png, Either, [POSITION, &[InvalidValue]]),
        endpoint!(pictures::replay_gif, Either, [POSITION, &[InvalidValue]]),
    ]
}
