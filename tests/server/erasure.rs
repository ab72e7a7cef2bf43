use std::time::Duration;

use serde_json::Value::Null;
use serde_json::json;

use crate::harness::{KEY, Server, at_once, each, eventually};
use crate::records::game;

fn add_games(server: &Server, player: &str, count: usize) {
    at_once(5, |thread| {
        (thread..count)
            .step_by(5)
            .for_each(|id| _ = server.ok(KEY, &format!("PUT /v1/players/{player}/games/{id}"), game('L', id)));
    });
}

#[test]
fn a_reset_keeps_the_player_and_an_erasure_keeps_nothing() {
    let (server, players) = (Server::start(&[]), ["erased", "other", "reset"]);
    server.players(players);
    players.iter().for_each(|player| add_games(&server, player, 110));
    let delete = |path: &str| server.as_holder(KEY, &format!("DELETE /v1/players/{path}"), Null).status;
    assert_eq!(["reset/games", "erased", "erased/games", "erased"].map(delete), [204, 204, 404, 404]);
    for table in ["games", "streaks", "records"] {
        assert_eq!(server.sql(&format!("SELECT DISTINCT player_id FROM {table}")), ["other"]);
    }
    server.players(["erased"]);
    add_games(&server, "reset", 1);
    let losses = |id| server.read(&format!("/v1/players/{id}"))["records"][0]["losses"].clone();
    assert_eq!(json!(players.map(losses)), json!([null, 110, 1]));
}

#[test]
fn what_a_dead_process_left_half_deleted_is_hidden_and_then_finished_by_the_next() {
    let server = Server::start(&[]);
    server.players(["b", "c"]);
    ["b", "c"].iter().for_each(|player| add_games(&server, player, 110));
    server.sql("UPDATE players SET clearing = CASE id WHEN 'b' THEN 'games' ELSE 'all' END");
    assert_eq!(
        [&server.read("/v1/players/b/games")["games"], &server.read("/v1/players/b/export")["games"]],
        [&json!([]); 2]
    );
    server.as_holder(KEY, "PUT /v1/players/b/games/new", game('L', 0)).problem(503, "store_unavailable");
    server.as_holder(KEY, "GET /v1/players/c", Null).problem(404, "not_found");
    server.as_holder(KEY, "PUT /v1/players/c", json!({"name": "C"})).problem(503, "store_unavailable");

    let server = server.restart_after(Duration::ZERO);
    eventually(|| (server.sql("SELECT id || ':' || clearing FROM players") == ["b:"]).then_some(()));
    assert_eq!(server.sql("SELECT count(*) FROM games UNION SELECT count(*) FROM streaks"), ["0"]);
}

#[test]
fn erasure_resigns_unfinished_matches_and_opponents_keep_their_results() {
    let server = Server::start(&[]);
    server.players(["gone", "b"]);
    let (open, _) = server.create_match(KEY, json!({"red": "gone", "blue": "b", "rated": true}));
    let (waiting, _) = server.create_match(KEY, json!({"red": "gone"}));
    let won = Vec::from_iter(
        (0..25).map(|_| server.create_match(KEY, json!({"red": "gone", "blue": "b", "moves": "4343434"}))),
    );
    server.ok(KEY, "DELETE /v1/players/gone", Null);

    let ended = json!([server.read(&open), server.read(&waiting)]);
    assert_eq!(
        [each(&ended, "/end"), each(&ended, "/winner")],
        [json!(["resigned", "abandoned"]), json!(["blue", null])]
    );
    for (home, before) in won {
        let after = server.read(&home);
        assert!(after["red"] == json!({"erased": true}) && after["version"].as_i64() > before["version"].as_i64());
    }
    assert_eq!((server.tally("b"), each(&server.read("/v1/ratings")["entries"], "/id")), ([1, 25, 0], json!(["b"])));
    for (table, columns) in
        [("seats", "player_id, opponent_id"), ("tallies", "player_id, opponent_id"), ("events", "red_id, blue_id")]
    {
        assert_eq!(server.sql(&format!("SELECT count(*) FROM {table} WHERE 'gone' IN ({columns})")), ["0"], "{table}");
    }
}

#[test]
fn players_who_share_matches_can_be_erased_at_the_same_moment() {
    let server = Server::start(&[]);
    let replica = server.replica();
    for _ in 0..10 {
        server.players(["a", "b"]);
        for (red, blue, moves) in [("a", "b", "44"), ("b", "a", "4343434"), ("b", "a", "")] {
            server.create_match(KEY, json!({"red": red, "blue": blue, "moves": moves, "rated": true}));
        }
        at_once(2, |n| [&server, &replica][n].ok(KEY, &format!("DELETE /v1/players/{}", ["a", "b"][n]), Null));
        assert_eq!(server.sql("SELECT count(*) FROM players UNION SELECT count(player_id) FROM seats"), ["0"]);
    }
}
