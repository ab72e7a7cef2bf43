//! The database of every release opens whole. `checks/test_postgres.py` does the same for PostgreSQL.

use std::sync::Arc;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::harness::{KEY, Server, each};

/// Serves a copy of the database that a release wrote, after some changes to it.
fn upgraded(version: u32, changes: &str) -> Server {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fourinarow.db");
    std::fs::copy(format!("{}/tests/fixtures/schema-{version}.db", env!("CARGO_MANIFEST_DIR")), &path).unwrap();
    Connection::open(path).unwrap().execute_batch(changes).unwrap();
    Server::start_in(Arc::new(folder), &[])
}

fn table(list: &Value, fields: &[&str]) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| Value::from_iter(fields.iter().map(|field| item[field].clone())))
        .collect()
}

#[test]
fn the_players_and_games_of_every_release_open_whole() {
    for version in [1, 2, 9] {
        let server = upgraded(version, "");
        let export = server.read("/v1/players/discord:1/export");
        assert_eq!(json!([export["player"]["name"], export["player"]["listed"]]), json!(["Zoë <b>", true]));
        assert_eq!(
            table(
                &export["player"]["records"],
                &["size", "difficulty", "wins", "losses", "current_streak", "best_streak"]
            ),
            json!([["7x6", "beginner", 1, 0, 1, 1], ["7x6", "hard", 1, 0, 1, 1], ["7x7", "hard", 0, 1, 0, 0]])
        );
        assert_eq!(
            table(&export["games"], &["id", "outcome", "verified", "resigned", "first", "played_at"]),
            json!([
                ["resigned", "loss", false, true, null, "2026-01-03T12:00:00Z"],
                ["forged", "win", false, false, null, "2026-01-02T12:00:00Z"],
                ["won", "win", true, false, null, "2026-01-01T12:00:00Z"],
            ])
        );
        assert_eq!(
            server.get("/v1/leaderboard?difficulty=beginner").json()["entries"],
            json!([{"rank": 1, "name": "Zoë <b>", "wins": 1}])
        );
        let token = "feb56b9b629f7e40ba24d2a1978bcee74c66509eabc637bace0f1e7d49ac8bf8";
        assert_eq!(server.sql(&format!("SELECT player_id FROM tokens WHERE hash = '{token}'")), ["unlisted"]);
        assert_eq!(server.read("/v1/players/unlisted")["listed"], false);
    }
}

#[test]
fn the_matches_seeds_groups_and_streaks_of_schema_9_open_whole() {
    let server = upgraded(9, "");
    let page = server.read("/v1/players/x/matches?opponent=y");
    assert_eq!(json!([each(&page["matches"], "/game/moves"), page["tally"]["wins"]]), json!([["44", "4343434"], 1]));
    assert_eq!(server.read("/v1/ratings?group=g")["entries"][0]["rating"], 1662);

    let export = server.read("/v1/players/x/export");
    let ninth = export["games"].as_array().unwrap().iter().find(|game| game["id"] == "9").unwrap();
    assert_eq!(json!([ninth["seed"], ninth["group"], export["tokens"]]), json!([5, "g", 1]));
    let late = json!({"moves": "4", "resigned": true, "side": "red", "difficulty": ninth["difficulty"], "played_at": ninth["played_at"]});
    server.ok(KEY, "PUT /v1/players/x/games/late", late);
    let best =
        [&export["player"], &server.read("/v1/players/x")].map(|player| player["records"][0]["best_streak"].clone());
    assert_eq!(best, [70, 60]);
}

#[test]
fn a_mirrored_win_that_the_first_release_counted_twice_counts_once() {
    let server = upgraded(
        1,
        "INSERT INTO games SELECT player_id, column1, size, difficulty, side, column1, resigned, outcome, verified, NULL, NULL, \
         engine_version, played_at, 9 FROM games, (VALUES ('1213141'), ('7675747')) WHERE id = 'won'",
    );
    assert_eq!(server.read("/v1/leaderboard?difficulty=beginner")["entries"][0]["wins"], 2);
}

#[test]
fn those_who_had_played_only_in_a_group_are_no_longer_shown_to_strangers() {
    let in_group = "UPDATE games SET group_id = 'g' WHERE player_id = 'x'; UPDATE matches SET group_id = 'g'";
    for (changes, shown) in [("UPDATE matches SET group_id = NULL", json!([1, 2])), (in_group, json!([]))] {
        let server = upgraded(9, changes);
        assert_eq!(each(&server.get("/v1/ratings").json()["entries"], "/rank"), shown);
        assert_eq!(each(&server.read("/v1/ratings")["entries"], "/id"), json!(["x", "y"]));
    }
}

#[test]
fn a_rematch_on_offer_reaches_its_recipient_and_stored_games_give_a_solo_rating() {
    let old = "346282a2f224318ab9fb16de10089b3a";
    let server = upgraded(
        9,
        &format!(
            "INSERT INTO matches VALUES ('offer', 1, '7x6', '', 'waiting', 1 << 51, NULL, NULL, 60, 0, 'g', 1, NULL, '', NULL, NULL, 3);
             INSERT INTO seats VALUES ('offer', 'blue', 'x', 75, NULL, 'waiting');
             UPDATE matches SET rematch_id = 'offer' WHERE id = '{old}'"
        ),
    );
    let offered = server.read("/v1/players/y/matches?state=waiting&turn=mine&group=g")["matches"].take();
    assert_eq!(table(&offered, &["id", "side", "waiting_for"]), json!([["offer", "red", "red"]]));
    let accepted = server.ok(KEY, &format!("POST /v1/matches/{old}/rematch"), json!({"player": "y"}));
    assert_eq!(json!([accepted["id"], accepted["state"]]), json!(["offer", "playing"]));
    assert!(server.read("/v1/players/discord:1")["solo"]["rating"].is_i64());
}
