//! What crosses the network: requests, replies and problems, and the schemas that describe them.
//!
//! The doc comments on these types are the text of the OpenAPI spec, so they are written for the API's users.

mod analysis;
mod code;
mod fields;
mod game;
mod kind;
mod moves;
mod names;
mod pictures;
mod position;
mod problem;
mod puzzles;
mod request;
mod review;
pub(crate) mod schema;
#[cfg(feature = "server")]
pub(crate) mod server;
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

type Result<T, E = Problem> = std::result::Result<T, E>;
