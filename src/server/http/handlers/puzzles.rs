use actix_web::web::{Data, Json, Path};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::api::{
    AttemptReply, AttemptRequest, DailyPuzzleRequest, NoFields, PuzzleReply, RandomPuzzleRequest, SolutionReply,
    puzzle_by_id,
};
use crate::server::http::extract::Input;
use crate::server::http::reply::Reply;
use crate::server::service::{Caller, Service};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(crate) struct PuzzlePath {
    /// The puzzle's id.
    #[param(example = "35")]
    id: String,
}

/// Get the puzzle of the day
///
/// A date's puzzle never changes, and none comes twice within 28 years. Monday's is a win in 2, and each day's takes one
/// move more, up to Sunday's 8.
#[utoipa::path(get, path = "/v1/puzzles/daily", tag = "puzzles",
    responses((status = 200, description = "The puzzle", body = PuzzleReply)))]
pub(crate) async fn daily_puzzle(
    service: Data<Service>,
    caller: Caller,
    Input(request): Input<DailyPuzzleRequest>,
) -> Reply<Json<PuzzleReply>> {
    Ok(Json((&service.answer(request.read(), &caller).await?).into()))
}

/// Get a random puzzle
///
/// Of any length and theme, unless you name them. If no puzzle has both, the reply is `not_found`.
#[utoipa::path(get, path = "/v1/puzzles/random", tag = "puzzles",
    responses((status = 200, description = "The puzzle", body = PuzzleReply)))]
pub(crate) async fn random_puzzle(
    service: Data<Service>,
    caller: Caller,
    Input(request): Input<RandomPuzzleRequest>,
) -> Reply<Json<PuzzleReply>> {
    Ok(Json((&service.answer(request.read(), &caller).await?).into()))
}

/// Get a puzzle by its id
///
/// An id means the same puzzle on every server and in every release, so it can be shared.
#[utoipa::path(get, path = "/v1/puzzles/{id}", tag = "puzzles", params(PuzzlePath),
    responses((status = 200, description = "The puzzle", body = PuzzleReply)))]
pub(crate) async fn get_puzzle(
    service: Data<Service>,
    caller: Caller,
    path: Path<PuzzlePath>,
    _: Input<NoFields>,
) -> Reply<Json<PuzzleReply>> {
    Ok(Json((&service.answer(puzzle_by_id(&path.id), &caller).await?).into()))
}

/// Try a puzzle
///
/// Send all of your own columns so far. The defence is the longest there is, and always the same. Nothing is stored, so
/// to try again after `wrong`, send the columns without the wrong one.
#[utoipa::path(post, path = "/v1/puzzles/{id}/attempt", tag = "puzzles", params(PuzzlePath), request_body = AttemptRequest,
    responses((status = 200, description = "How the try stands", body = AttemptReply)))]
pub(crate) async fn attempt_puzzle(
    service: Data<Service>,
    caller: Caller,
    path: Path<PuzzlePath>,
    Input(request): Input<AttemptRequest>,
) -> Reply<Json<AttemptReply>> {
    Ok(Json((&service.answer(request.read(&path.id), &caller).await?).into()))
}

/// Get a puzzle's solution
///
/// The moves of both sides. The pictures draw it as their `line`.
#[utoipa::path(get, path = "/v1/puzzles/{id}/solution", tag = "puzzles", params(PuzzlePath),
    responses((status = 200, description = "The solution", body = SolutionReply)))]
pub(crate) async fn puzzle_solution(
    service: Data<Service>,
    caller: Caller,
    path: Path<PuzzlePath>,
    _: Input<NoFields>,
) -> Reply<Json<SolutionReply>> {
    Ok(Json((&service.answer(puzzle_by_id(&path.id), &caller).await?).into()))
}
