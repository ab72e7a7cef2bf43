//! One suite for every kind of database. The PostgreSQL tests need a server:
//! `FOURINAROW_TEST_POSTGRES=postgres://user@host/db cargo test --lib -- --ignored`.

mod matches;
mod postgres;
mod sqlite;
mod suite;

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::sql::FromValue;
use super::*;
use crate::engine::rules::{Outcome, Side};

/// A test of each function of the suite, on the store that `$open` gives.
macro_rules! run_suite {
    ($(#[$attribute:meta])* $open:path) => {
        run_suite!(@each [$(#[$attribute])*] $open, matches:
            a_match_is_joined_once_and_each_ply_goes_to_one_of_those_who_race_for_it,
            a_result_is_counted_once_in_the_tallies_and_the_ratings,
            a_repeated_request_gives_the_same_match_and_open_matches_have_a_limit,
            a_clock_ends_a_match_whoever_comes_to_it_first,
            a_players_matches_come_in_pages_by_stage_and_opponent,
            every_change_is_heard_of_however_the_writers_interleave,
            erasure_forfeits_open_matches_and_opponents_keep_their_results,
            a_rematch_swaps_the_colours_and_is_offered_once
        );
        run_suite!(@each [$(#[$attribute])*] $open, suite:
            a_player_is_made_once_and_changed_field_by_field,
            only_the_latest_token_finds_its_player,
            a_game_is_stored_whole_and_once,
            streaks_follow_the_time_of_play_in_any_order_of_arrival,
            history_comes_in_pages_newest_first,
            reset_keeps_the_player_and_erasure_keeps_nothing,
            the_leaderboard_counts_distinct_verified_wins_of_listed_players,
            concurrent_writers_lose_nothing_and_repeat_nothing,
            a_win_counts_once_overall_and_once_in_each_group,
            a_long_history_is_cleared_in_steps_which_another_process_can_finish,
            any_prefix_gives_its_part_of_the_whole_leaderboard,
            a_win_and_its_mirror_image_count_once,
            a_late_loss_splits_a_long_streak,
            a_write_that_fails_takes_no_other_with_it,
            a_panic_costs_no_connection_and_leaves_nothing_half_written,
            an_error_that_a_retry_cannot_mend_is_told_from_an_outage
        );
    };
    (@each $attributes:tt $open:path, $module:ident: $($name:ident),*) => {
        $(run_suite!(@one $attributes $open, $module: $name);)*
    };
    (@one [$($attribute:tt)*] $open:path, $module:ident: $name:ident) => {
        #[test]
        $($attribute)*
        fn $name() {
            let (store, _keep) = $open();
            $module::$name(&store);
        }
    };
}
use run_suite;

fn checked<T: FromStr<Err: std::fmt::Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

fn named(name: &str) -> PlayerChange {
    PlayerChange { name: Some(checked(name)), ..PlayerChange::default() }
}

fn with_players(store: &Store, ids: &[&str]) {
    ids.iter().for_each(|id| assert!(store.put_player(&checked(id), named(id)).unwrap().unwrap().is_new));
}

fn board(difficulty: &str) -> Leaderboard {
    Leaderboard { group: None, size: "7x6".into(), difficulty: difficulty.into() }
}

/// A game against `hard`, played `second` seconds into 1970. A win is verified.
fn game(id: &str, outcome: Outcome, second: i64) -> NewGame {
    let (size, difficulty) = ("7x6".into(), "hard".into());
    NewGame {
        id: checked(id),
        played: Played {
            size,
            difficulty,
            side: Side::Red,
            first: Side::Red,
            moves: format!("moves of {id}"),
            resigned: false,
            seed: None,
            group: None,
        },
        outcome,
        verified: outcome == Outcome::Win,
        doubt: None,
        engine_version: "1".into(),
        at: Some(Timestamp::from_second(second).unwrap()),
    }
}

/// A copy, in `folder`, of the database that a release with this schema version wrote.
fn fixture(version: u32, folder: &Path) -> PathBuf {
    let path = folder.join("fixture.db");
    std::fs::copy(format!("{}/tests/fixtures/schema-{version}.db", env!("CARGO_MANIFEST_DIR")), &path).unwrap();
    path
}

/// What every fixture holds.
fn assert_holds_the_fixture(store: &Store) {
    let player = store.player(&checked("discord:1")).unwrap().unwrap();
    let records =
        player.records.iter().map(|it| (&*it.size, &*it.difficulty, it.wins, it.losses, it.draws, it.best_streak));
    assert_eq!((&*player.name, player.listed), ("Zoë <b>", true));
    assert_eq!(
        records.collect::<Vec<_>>(),
        [("7x6", "beginner", 1, 0, 0, 1), ("7x6", "hard", 1, 0, 0, 1), ("7x7", "hard", 0, 1, 0, 0)]
    );

    let games = store.games(&checked("discord:1"), None, 10).unwrap().unwrap();
    assert!(games.iter().all(|game| game.played.first == Side::Red));
    let games = games.iter().map(|it| {
        (&*it.id, it.outcome, it.verified, it.doubt.is_some(), it.played.resigned, it.at.played_at.to_string())
    });
    let day = |day: u32| format!("2026-01-0{day}T12:00:00Z");
    let expected = [
        ("resigned", Outcome::Loss, false, false, true, day(3)),
        ("forged", Outcome::Win, false, true, false, day(2)),
        ("won", Outcome::Win, true, false, false, day(1)),
    ];
    assert_eq!(games.collect::<Vec<_>>(), expected);

    let leaders = store.leaders(&board("beginner"), None, 10).unwrap();
    assert_eq!(leaders, [Leader { id: checked("discord:1"), name: checked("Zoë <b>"), wins: 1 }]);
    assert_eq!(
        store
            .token_holder(
                &TokenHash::from_value("feb56b9b629f7e40ba24d2a1978bcee74c66509eabc637bace0f1e7d49ac8bf8".into())
                    .unwrap()
            )
            .unwrap()
            .as_deref(),
        Some("unlisted")
    );
    assert!(!store.player(&checked("unlisted")).unwrap().unwrap().listed);
    assert!(store.put_game(&checked("discord:1"), game("new", Outcome::Draw, 0)).unwrap().unwrap().is_new);
    let hard = &store.player(&checked("discord:1")).unwrap().unwrap().records[1];
    assert_eq!((hard.draws, hard.current_streak, hard.best_streak), (1, 1, 1));
}
