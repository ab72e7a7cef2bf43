use actix_web::web::{Data, Json};

use crate::server::http::extract::Input;
use crate::server::http::reply::Reply;
use crate::server::service::{Caller, Service};
use crate::server::wire::{LeaderboardReply, LeaderboardRequest, RatingsReply, RatingsRequest};

/// Read a leaderboard
///
/// The listed players with the most verified wins against one level. With the operator's key, entries carry `id`.
#[utoipa::path(get, path = "/v1/leaderboard", tag = "records", security((), ("bearer" = [])),
    responses((status = 200, description = "The leaderboard", body = LeaderboardReply)))]
pub(crate) async fn get_leaderboard(
    service: Data<Service>,
    caller: Caller,
    Input(request): Input<LeaderboardRequest>,
) -> Reply<Json<LeaderboardReply>> {
    Ok(Json(LeaderboardReply::new(service.leaderboard(request.read()?, &caller).await?, caller.is_operator())))
}

/// Read the ratings
///
/// The listed players with the highest Glicko-2 ratings from rated matches. With the operator's key, entries carry `id`.
#[utoipa::path(get, path = "/v1/ratings", tag = "matches", security((), ("bearer" = [])),
    responses((status = 200, description = "The ratings", body = RatingsReply)))]
pub(crate) async fn get_ratings(
    service: Data<Service>,
    caller: Caller,
    Input(request): Input<RatingsRequest>,
) -> Reply<Json<RatingsReply>> {
    let (group, limit) = request.read();
    Ok(Json(RatingsReply::new(service.ratings(group, limit, &caller).await?, caller.is_operator())))
}
