//! The stateless routes as plain calls, for a program that speaks the API's JSON and has no server to ask.
//!
//! ```
//! use fourinarow::{Engine, json};
//!
//! let reply = json::call(&Engine::new(), "/v1/move", br#"{"moves": "43434", "difficulty": "easy"}"#);
//! assert_eq!(reply.status, 200);
//! assert!(reply.body.starts_with(br#"{"column":4,"#));
//! ```

use serde::Serialize;

use crate::api::query::{self, Answer, Query, Task, task};
use crate::api::{
    AnalysisReply, AnalysisRequest, AttemptReply, AttemptRequest, Code, DailyPuzzleRequest, Fields, GameReply,
    GameRequest, LevelsReply, MoveReply, MoveRequest, NoFields, PictureRequest, Problem, PuzzleReply,
    RandomPuzzleRequest, Request, ReviewReply, ReviewRequest, SolutionReply, SolveReply, SolveRequest, TextRequest,
    puzzle_by_id,
};
use crate::engine::Engine;
use crate::engine::notation::quoted;

/// What the server would have answered.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// The HTTP status. Unless it is 200, the body is a problem in the form of RFC 9457.
    pub status: u16,
    /// The body's media type.
    pub content_type: &'static str,
    /// JSON, or the text or SVG of a board.
    pub body: Vec<u8>,
}

/// Answers a request. `target` is a route's path, with or without a query string, and `body` is JSON or empty.
///
/// The routes are `/v1/move`, `/v1/game`, `/v1/levels`, `/v1/analysis`, `/v1/review`, `/v1/board.txt`, `/v1/board.svg`,
/// `/solve` and those under `/v1/puzzles`. The request's `time_ms` takes the place of the engine's own limits.
pub fn call(engine: &Engine, target: &str, body: &[u8]) -> Reply {
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    Fields::read(query, body).and_then(|fields| route(engine, path, fields)).unwrap_or_else(|problem| Reply {
        status: problem.0.status,
        content_type: Problem::CONTENT_TYPE,
        ..json(&problem)
    })
}

fn route(engine: &Engine, path: &str, fields: Fields) -> Result<Reply, Problem> {
    Ok(match path {
        "/v1/move" => json(&MoveReply::from(&answer(engine, MoveRequest::from_fields(fields)?.read()?)?)),
        "/v1/game" => json(&GameReply::from(&answer(engine, GameRequest::from_fields(fields)?.read()?)?.refereed)),
        "/v1/levels" => NoFields::from_fields(fields).map(|NoFields| json(&LevelsReply::all()))?,
        "/v1/analysis" => json(&AnalysisReply::from(&answer(engine, AnalysisRequest::from_fields(fields)?.read()?)?)),
        "/v1/review" => json(&ReviewReply::from(&answer(engine, ReviewRequest::from_fields(fields)?.read()?)?)),
        "/solve" => json(&SolveReply::from(&answer(engine, SolveRequest::from_fields(fields)?.read()?)?)),
        "/v1/board.txt" => {
            ok("text/plain; charset=utf-8", answer(engine, TextRequest::from_fields(fields)?.read()?)?.found)
        }
        "/v1/board.svg" => {
            ok("image/svg+xml", answer(engine, PictureRequest::from_fields(fields)?.read(task::Svg)?)?.found)
        }
        _ => match path.strip_prefix("/v1/puzzles/") {
            Some(rest) => puzzle_route(engine, rest, fields)?.ok_or_else(|| no_route(path))?,
            None => return Err(no_route(path)),
        },
    })
}

fn puzzle_route(engine: &Engine, rest: &str, fields: Fields) -> Result<Option<Reply>, Problem> {
    let puzzle = |query| answer(engine, query).map(|answer| json(&PuzzleReply::from(&answer)));
    let by_id = |id, fields| NoFields::from_fields(fields).map(|NoFields| puzzle_by_id(id));
    Ok(Some(match rest.split_once('/') {
        None if rest == "daily" => puzzle(DailyPuzzleRequest::from_fields(fields)?.read())?,
        None if rest == "random" => puzzle(RandomPuzzleRequest::from_fields(fields)?.read())?,
        None => puzzle(by_id(rest, fields)?)?,
        Some((id, "attempt")) => {
            json(&AttemptReply::from(&answer(engine, AttemptRequest::from_fields(fields)?.read(id))?))
        }
        Some((id, "solution")) => json(&SolutionReply::from(&answer(engine, by_id(id, fields)?)?)),
        Some(_) => return Ok(None),
    }))
}

fn no_route(path: &str) -> Problem {
    Code::NotFound.because(format!("{} is not a route that works without a server", quoted(path)))
}

fn answer<T: Task>(engine: &Engine, query: Query<T>) -> Result<Answer<T::Found>, query::Error> {
    let budget = query.time.budget(query::MOST_TIME)?;
    query.task.answer(query.position.referee(&budget)?, &engine.within(&budget))
}

fn json(reply: &impl Serialize) -> Reply {
    ok("application/json", serde_json::to_vec(reply).expect("every key of a reply is a string"))
}

fn ok(content_type: &'static str, body: impl Into<Vec<u8>>) -> Reply {
    Reply { status: 200, content_type, body: body.into() }
}
