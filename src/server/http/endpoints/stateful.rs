//! The operations on what a server keeps: its records and its own health.

use super::Fields::{Declared, Query};
use super::{Endpoint, MOVES, endpoint, route};
use crate::api::Code::{self, *};
use crate::api::schema;
use crate::server::http::handlers::health;
use crate::server::http::handlers::records::{export, games, matches, players, rankings};
use crate::server::wire;

const STORE: &[Code] = &[InvalidValue, StoreDisabled, StoreUnavailable];
const PLAYER: &[Code] = &[Unauthorized, Forbidden, NotFound];

pub(super) fn all() -> Vec<Endpoint> {
    vec![
        endpoint!(players::create_player, Declared, [STORE, &[Forbidden]]),
        endpoint!(players::put_player, Declared, [STORE, PLAYER]),
        endpoint!(players::get_player, Declared, [STORE, PLAYER]),
        endpoint!(players::erase_player, Declared, [STORE, PLAYER]),
        endpoint!(players::replace_token, Declared, [STORE, PLAYER]),
        endpoint!(players::add_token, Declared, [STORE, PLAYER, &[LimitReached]]),
        endpoint!(players::get_me, Declared, [STORE, PLAYER]),
        endpoint!(
            games::store_game,
            Declared,
            [STORE, PLAYER, MOVES, &[InvalidSize, UnknownDifficulty, GameUnfinished, Conflict]]
        ),
        endpoint!(games::list_games, Query(schema::standalone::<wire::HistoryRequest>()), [STORE, PLAYER]),
        endpoint!(export::export_player, Declared, [STORE, PLAYER]),
        endpoint!(games::reset_games, Declared, [STORE, PLAYER]),
        endpoint!(
            rankings::get_leaderboard,
            Query(schema::standalone::<wire::LeaderboardRequest>()),
            [STORE, &[Unauthorized, Forbidden, InvalidSize, UnknownDifficulty]]
        ),
        endpoint!(matches::create_match, Declared, [STORE, PLAYER, MOVES, &[InvalidSize, Conflict, LimitReached]]),
        endpoint!(matches::join_match, Declared, [STORE, PLAYER, &[Conflict, LimitReached]]),
        endpoint!(matches::play_in_match, Declared, [STORE, PLAYER, MOVES, &[Conflict, NotYourTurn]]),
        endpoint!(matches::get_match, Query(schema::standalone::<wire::WaitRequest>()), [STORE, &[NotFound]]),
        endpoint!(matches::resign_match, Declared, [STORE, PLAYER, &[GameOver]]),
        endpoint!(matches::watch_match, Declared, [STORE, &[NotFound]]),
        endpoint!(matches::rematch, Declared, [STORE, PLAYER, &[Conflict, LimitReached]]),
        endpoint!(matches::list_matches, Query(schema::standalone::<wire::MatchListRequest>()), [STORE, PLAYER]),
        endpoint!(
            rankings::get_ratings,
            Query(schema::standalone::<wire::RatingsRequest>()),
            [STORE, &[Unauthorized, Forbidden]]
        ),
        endpoint!(health::get_health, Declared, []),
        endpoint!(health::get_readiness, Declared, []),
        endpoint!(health::get_metrics, Declared, [&[Unauthorized, Forbidden]]),
    ]
}
