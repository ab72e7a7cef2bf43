//! The routes that need the store.

pub(crate) mod export;
pub(crate) mod games;
pub(crate) mod matches;
pub(crate) mod players;
pub(crate) mod rankings;

use actix_web::http::StatusCode;
use actix_web::web::Json;
use serde::Deserialize;
use utoipa::IntoParams;

use crate::server::http::Input;
use crate::server::http::reply::Reply;
use crate::server::store::Stored;

/// A request whose faults are told only to a caller who may act for the player.
type Deferred<T> = Reply<Input<T>>;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(crate) struct PlayerPath {
    /// The player's id: 1 to 128 of letters, digits and `: _ . @ -`.
    #[param(example = "discord:1234", pattern = "^[A-Za-z0-9:_.@-]{1,128}$")]
    id: String,
}

fn put_reply<T, R: From<T>>(Stored { value, is_new }: Stored<T>) -> (Json<R>, StatusCode) {
    (Json(value.into()), if is_new { StatusCode::CREATED } else { StatusCode::OK })
}
