//! The stateless operations: their requests, replies and problems, and the schemas that describe them.
//!
//! The doc comments on these types are the text of the OpenAPI spec, so they are written for the API's users.

mod analysis;
mod code;
mod fields;
pub(crate) mod game;
pub mod json;
pub(crate) mod kind;
mod moves;
pub(crate) mod names;
mod pictures;
pub(crate) mod position;
mod problem;
mod puzzles;
pub(crate) mod query;
pub(crate) mod request;
mod review;
pub(crate) mod schema;
mod solve;

pub(crate) use analysis::{AnalysisReply, AnalysisRequest};
pub(crate) use code::Code;
pub(crate) use fields::Fields;
pub(crate) use game::{GameReply, GameRequest};
pub(crate) use moves::{LevelsReply, MoveReply, MoveRequest};
pub(crate) use pictures::{PictureRequest, ReplayRequest, TextRequest};
pub(crate) use problem::Problem;
pub(crate) use puzzles::{
    AttemptReply, AttemptRequest, DailyPuzzleRequest, PuzzleReply, RandomPuzzleRequest, SolutionReply, puzzle_by_id,
};
pub(crate) use request::{NoFields, Request};
pub(crate) use review::{ReviewReply, ReviewRequest};
pub(crate) use solve::{SolveReply, SolveRequest};

pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;
