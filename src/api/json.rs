//! The stateless routes as plain calls, for a program that speaks the API's JSON and has no server to ask.
//!
//! ```
//! use fourinarow::{Engine, json};
//!
//! let reply = json::call(&Engine::new(), "/v1/move", br#"{"moves": "43434", "difficulty": "easy"}"#);
//! assert_eq!(reply.status, 200);
//! assert!(reply.body.starts_with(br#"{"column":4,"#));
//! ```

use super::operations::{analysis, levels, make_move, pictures, puzzles, referee, review, solve};
use super::{Body, Code, Fields, MOST_TIME, Operation, Problem, Request, Result};
use crate::engine::Engine;
use crate::engine::budget::Budget;
use crate::engine::notation::quoted;

/// The first path that fits is taken. PNG and GIF are left out, so that the npm package does not link their encoders.
const OFFERED: &[Offer] = &[
    offer::<make_move::MakeMove>(),
    offer::<referee::Referee>(),
    offer::<levels::ListLevels>(),
    offer::<analysis::Analyse>(),
    offer::<review::Review>(),
    offer::<solve::Solve>(),
    offer::<pictures::BoardText>(),
    offer::<pictures::BoardSvg>(),
    offer::<puzzles::DailyPuzzle>(),
    offer::<puzzles::RandomPuzzle>(),
    offer::<puzzles::GetPuzzle>(),
    offer::<puzzles::AttemptPuzzle>(),
    offer::<puzzles::PuzzleSolution>(),
];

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
    let fields = Fields::read(query, body);
    let language = engine.language(fields.as_ref().map_or("", Fields::language_tag));
    fields.and_then(|fields| route(engine, path, fields)).unwrap_or_else(|problem| Reply {
        status: problem.code.status(),
        content_type: Problem::CONTENT_TYPE,
        body: problem.in_language(&language).0.into_bytes(),
    })
}

struct Offer {
    path: &'static str,
    answer: fn(&Engine, Fields) -> Result<Reply>,
}

const fn offer<O: Operation>() -> Offer {
    Offer {
        path: O::ROUTE.path,
        answer: |engine, fields| {
            let request = O::Request::from_fields(fields)?;
            let budget = Budget::unlimited().with_time(O::time(&request).limit(MOST_TIME)?);
            let body = O::run(request, &engine.within(&budget))?.into_bytes();
            Ok(Reply { status: 200, content_type: O::MEDIA_TYPE, body })
        },
    }
}

fn route(engine: &Engine, path: &str, mut fields: Fields) -> Result<Reply> {
    let segments = |offer: &Offer| offer.path.split('/').zip(path.split('/'));
    let fits = |offer: &&Offer| {
        offer.path.split('/').count() == path.split('/').count()
            && segments(offer).all(|(pattern, segment)| pattern == segment || pattern.starts_with('{'))
    };
    let no_route = || Code::NotFound.because(format!("{} is not a route that works without a server", quoted(path)));
    let offer = OFFERED.iter().find(fits).ok_or_else(no_route)?;
    for (pattern, segment) in segments(offer).filter(|(pattern, _)| pattern.starts_with('{')) {
        fields.add(pattern.trim_matches(['{', '}']), segment.into());
    }
    (offer.answer)(engine, fields)
}
