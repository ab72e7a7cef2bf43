use actix_web::web::{Data, Json};

use crate::http::extract::Input;
use crate::http::reply::Reply;
use crate::service::{Caller, Service};
use crate::wire::server::{LeaderboardReply, LeaderboardRequest};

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
