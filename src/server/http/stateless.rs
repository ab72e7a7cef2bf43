//! The stateless operations that are offered over HTTP.

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};

use super::Endpoint;
use super::endpoint::route;
use super::reply::{Reply, cacheable};
use crate::api::operations::{analysis, levels, make_move, pictures, puzzles, referee, review, solve};
use crate::api::{Body, Fields, JSON, Operation, Request};
use crate::server::caller::Caller;
use crate::server::scheduler::Scheduler;

pub(crate) fn endpoints() -> Vec<Endpoint> {
    vec![
        offer::<make_move::MakeMove>(),
        offer::<referee::Referee>(),
        offer::<levels::ListLevels>(),
        offer::<analysis::Analyse>(),
        offer::<review::Review>(),
        offer::<solve::Solve>(),
        offer::<puzzles::DailyPuzzle>(),
        offer::<puzzles::RandomPuzzle>(),
        offer::<puzzles::GetPuzzle>(),
        offer::<puzzles::AttemptPuzzle>(),
        offer::<puzzles::PuzzleSolution>(),
        offer::<pictures::BoardText>(),
        offer::<pictures::BoardSvg>(),
        offer::<pictures::BoardPng>(),
        offer::<pictures::ReplayGif>(),
    ]
}

fn offer<O: Operation>() -> Endpoint {
    Endpoint::of_operation::<O>(|| route(answer::<O>))
}

async fn answer<O: Operation>(
    scheduler: Data<Scheduler>,
    caller: Caller,
    http: HttpRequest,
    mut fields: Fields,
) -> Reply<HttpResponse> {
    http.match_info().iter().for_each(|(name, segment)| fields.add(name, segment.into()));
    let body = scheduler.answer::<O>(O::Request::from_fields(fields)?, caller.client).await?.into_bytes();
    Ok(match O::MEDIA_TYPE {
        JSON => HttpResponse::Ok().content_type(JSON).body(body),
        drawing => cacheable(drawing, body),
    })
}
