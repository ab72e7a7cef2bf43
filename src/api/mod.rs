//! The stateless operations, and the requests, replies and problems that every front end shares.
//!
//! Each [`Operation`] is declared once, in [`operations`]. HTTP, MCP, [`json::call`] and `solve --json` only list the
//! ones that they offer. The doc comments on requests and replies become the OpenAPI document, so they are written for
//! the API's users.

mod fields;
mod game;
mod given;
pub mod json;
mod kind;
pub(crate) mod names;
mod operation;
pub(crate) mod operations;
mod position;
mod problem;
mod request;
pub(crate) mod schema;
mod wording;

pub(crate) use fields::Fields;
pub(crate) use game::GameReply;
use given::Given;
pub(crate) use kind::{Between, Field, Kind, Seed, clash, integer, string};
pub(crate) use operation::{Body, Cost, JSON, MOST_TIME, Methods, Operation, Route, TimeLimit, Timing};
pub(crate) use operations::make_move::ENGINE_VERSION;
pub(crate) use position::{Moves, Play, read_game};
pub(crate) use problem::{Code, Problem};
pub(crate) use request::{NoFields, Request, request};
pub(crate) use wording::Lang;

pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;
