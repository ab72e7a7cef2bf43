//! What crosses the network: requests, replies and problems, and the schemas that describe them.
//!
//! The doc comments on these types are the text of the OpenAPI spec, so they are written for the API's users.

mod advice;
mod field;
mod fields;
mod game;
mod health;
mod moves;
mod names;
mod pictures;
mod position;
mod problem;
mod records;
pub(crate) mod schema;

pub(crate) use advice::{AnalysisReply, AnalysisRequest, ReviewReply, ReviewRequest, SolveReply, SolveRequest};
pub(crate) use fields::{Fields, NoFields, Request};
pub(crate) use game::{GameReply, GameRequest};
pub(crate) use health::{HealthReply, ReadinessReply};
pub(crate) use moves::{LevelsReply, MoveReply, MoveRequest};
pub(crate) use pictures::{PictureRequest, ReplayRequest, TextRequest};
pub(crate) use problem::{Code, Problem};
pub(crate) use records::{
    HistoryReply, HistoryRequest, LeaderboardReply, LeaderboardRequest, NewPlayerReply, NewPlayerRequest, PlayerReply,
    PlayerRequest, StoreGameRequest, StoredGameReply, TokenReply, read_id,
};

type Result<T, E = Problem> = std::result::Result<T, E>;
