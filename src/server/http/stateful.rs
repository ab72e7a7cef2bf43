//! The operations on what a server keeps: its records and its own health.

use super::{Endpoint, endpoint};
use crate::api::Code::{self, *};
use crate::server::http::handlers::health;
use crate::server::http::handlers::records::{export, games, matches, players, rankings};
use crate::server::wire;

const STORE: &[Code] = &[InvalidValue, StoreDisabled, StoreUnavailable];
const PLAYER: &[Code] = &[Unauthorized, Forbidden, NotFound];

pub(crate) fn endpoints() -> Vec<Endpoint> {
    vec![
        endpoint!(players::create_player, [STORE, &[Forbidden]]),
        endpoint!(players::put_player, [STORE, PLAYER]),
        endpoint!(players::get_player, [STORE, PLAYER]),
        endpoint!(players::erase_player, [STORE, PLAYER]),
        endpoint!(players::replace_token, [STORE, PLAYER]),
        endpoint!(players::add_token, [STORE, PLAYER, &[LimitReached]]),
        endpoint!(players::get_me, [STORE, PLAYER]),
        endpoint!(
            games::store_game,
            [STORE, PLAYER, Code::OF_MOVES, &[InvalidSize, UnknownDifficulty, GameUnfinished, Conflict]]
        ),
        endpoint!(games::list_games, [STORE, PLAYER]).with_query::<wire::HistoryRequest>(),
        endpoint!(export::export_player, [STORE, PLAYER]),
        endpoint!(games::reset_games, [STORE, PLAYER]),
        endpoint!(rankings::get_leaderboard, [STORE, &[Unauthorized, Forbidden, InvalidSize, UnknownDifficulty]])
            .with_query::<wire::LeaderboardRequest>(),
        endpoint!(matches::create_match, [STORE, PLAYER, Code::OF_MOVES, &[InvalidSize, Conflict, LimitReached]]),
        endpoint!(matches::join_match, [STORE, PLAYER, &[Conflict, LimitReached]]),
        endpoint!(matches::play_in_match, [STORE, PLAYER, Code::OF_MOVES, &[Conflict, NotYourTurn]]),
        endpoint!(matches::get_match, [STORE, &[NotFound]]).with_query::<wire::WaitRequest>(),
        endpoint!(matches::resign_match, [STORE, PLAYER, &[GameOver]]),
        endpoint!(matches::watch_match, [STORE, &[NotFound]]),
        endpoint!(matches::rematch, [STORE, PLAYER, &[Conflict, LimitReached]]),
        endpoint!(matches::list_matches, [STORE, PLAYER]).with_query::<wire::MatchListRequest>(),
        endpoint!(rankings::get_ratings, [STORE, &[Unauthorized, Forbidden]]).with_query::<wire::RatingsRequest>(),
        endpoint!(health::get_health, []),
        endpoint!(health::get_readiness, []),
        endpoint!(health::get_metrics, [&[Unauthorized, Forbidden]]),
    ]
}
