use actix_web::web::{Data, Json};

use crate::api::{
    AnalysisReply, AnalysisRequest, GameReply, GameRequest, LevelsReply, MoveReply, MoveRequest, NoFields, ReviewReply,
    ReviewRequest, SolveReply, SolveRequest,
};
use crate::server::http::extract::Input;
use crate::server::http::reply::Reply;
use crate::server::service::{Caller, Service};

/// Get the engine's move
///
/// Send the last reply's `game.moves`, with your player's column as `play`. The reply has the engine's `column` and
/// the `game` after it. If the game is over before the engine's turn, there is no `column`, so one loop handles every
/// ending.
#[utoipa::path(post, path = "/v1/move", tag = "play", request_body = MoveRequest,
    responses((status = 200, description = "The engine's move, and the game after it", body = MoveReply)))]
pub(crate) async fn make_move(
    service: Data<Service>,
    caller: Caller,
    Input(request): Input<MoveRequest>,
) -> Reply<Json<MoveReply>> {
    Ok(Json((&service.answer(request.read()?, &caller).await?).into()))
}

/// Referee a position
///
/// Checks the moves, and tells whose turn it is or who has won. This is all that two people playing each other need.
#[utoipa::path(post, path = "/v1/game", tag = "play", request_body = GameRequest,
    responses((status = 200, description = "The state of the game", body = GameReply)))]
pub(crate) async fn referee(
    service: Data<Service>,
    caller: Caller,
    Input(request): Input<GameRequest>,
) -> Reply<Json<GameReply>> {
    Ok(Json((&service.answer(request.read()?, &caller).await?.refereed).into()))
}

/// List the levels
///
/// The values of `difficulty`, weakest first, each with a description to show to a player.
#[utoipa::path(get, path = "/v1/levels", tag = "play",
    responses((status = 200, description = "The levels", body = LevelsReply)))]
pub(crate) async fn list_levels(_: Input<NoFields>) -> Json<LevelsReply> {
    Json(LevelsReply::all())
}

/// Analyse a position
///
/// The worth of every column to the side to move, the threats on the board, and a hint. A column that is not proved in
/// time has `exact: false` and an `estimate`.
#[utoipa::path(post, path = "/v1/analysis", tag = "play", request_body = AnalysisRequest,
    responses((status = 200, description = "The analysis", body = AnalysisReply)))]
pub(crate) async fn analyse(
    service: Data<Service>,
    caller: Caller,
    Input(request): Input<AnalysisRequest>,
) -> Reply<Json<AnalysisReply>> {
    Ok(Json((&service.answer(request.read()?, &caller).await?).into()))
}

/// Review a game
///
/// Grades every move against perfect play, and finds the one that decided the game.
#[utoipa::path(post, path = "/v1/review", tag = "play", request_body = ReviewRequest,
    responses((status = 200, description = "The review", body = ReviewReply)))]
pub(crate) async fn review(
    service: Data<Service>,
    caller: Caller,
    Input(request): Input<ReviewRequest>,
) -> Reply<Json<ReviewReply>> {
    Ok(Json((&service.answer(request.read()?, &caller).await?).into()))
}

/// Solve a 7x6 position
///
/// Exact scores in the shape that existing clients of the well-known online solver read. New clients are better served
/// by `/v1/analysis`.
#[utoipa::path(get, path = "/solve", tag = "play",
    responses((status = 200, description = "The score of each column", body = SolveReply)))]
pub(crate) async fn solve(
    service: Data<Service>,
    caller: Caller,
    Input(request): Input<SolveRequest>,
) -> Reply<Json<SolveReply>> {
    Ok(Json((&service.answer(request.read()?, &caller).await?).into()))
}
