//! The stateless operations. Each file has an operation's request, its reply and its function.

pub(crate) mod analysis;
pub(crate) mod levels;
pub(crate) mod make_move;
pub(crate) mod pictures;
pub(crate) mod puzzles;
pub(crate) mod referee;
pub(crate) mod review;
pub(crate) mod solve;
