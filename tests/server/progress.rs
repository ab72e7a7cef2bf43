//! Ratings, and the opponent that fits a player.

use std::time::Duration;

use serde_json::Value::Null;
use serde_json::{Value, json};

use crate::harness::{KEY, Server, at_once, each, eventually, text};

fn store(server: &Server, player: &str, id: usize, game: &Value) -> Value {
    server.ok(KEY, &format!("PUT /v1/players/{player}/games/{id}"), game.clone())
}

fn solo(server: &Server, player: &str) -> Value {
    server.read(&format!("/v1/players/{player}"))["solo"].take()
}

#[test]
fn the_solo_rating_follows_the_games_in_any_order_and_only_those_that_count() {
    let server = Server::start(&[]);
    server.players(["a", "b", "c"]);
    assert_eq!(solo(&server, "a"), json!({"wins": 0, "losses": 0, "draws": 0, "next_strength": 30}));
    let games = Vec::from_iter((0..6).map(|seed| {
        let (levels, level) = if seed < 4 { (["hard", "easy"], "easy") } else { (["beginner", "hard"], "hard") };
        let played_at = format!("2026-01-0{}T00:00:00Z", seed + 1);
        json!({"moves": server.play(levels, seed)["moves"], "difficulty": level, "side": "red", "played_at": played_at, "group": "chat"})
    }));
    games.iter().enumerate().for_each(|(id, game)| _ = store(&server, "a", id, game));
    games.iter().enumerate().rev().for_each(|(id, game)| _ = store(&server, "b", id, game));
    let earned = solo(&server, "a");
    assert_eq!((&earned, &earned["wins"]), (&solo(&server, "b"), &json!(4)));
    assert!((995..1469).contains(&earned["rating"].as_i64().unwrap()), "{earned}");

    store(&server, "a", 6, &games[0]);
    store(&server, "a", 7, &json!({"moves": "4343434", "difficulty": "expert", "side": "red"}));
    assert_eq!(solo(&server, "a")["rating"], earned["rating"]);
    store(&server, "c", 0, &json!({"moves": "4343434", "difficulty": "easy", "side": "blue", "size": "6x5"}));
    assert!(solo(&server, "c")["rating"].is_null() && solo(&server, "c")["next_strength"].as_u64() < Some(30));

    let ranked = server.read("/v1/ratings?kind=solo&group=chat&player=b");
    assert_eq!((each(&ranked["entries"], "/id"), &ranked["you"]["rank"]), (json!(["a", "b"]), &json!(1)));
    assert_eq!(server.read("/v1/players/a/export")["solo_ratings"].as_array().unwrap().len(), 2);
    server.ok(KEY, "DELETE /v1/players/a/games", Null);
    assert_eq!(each(&server.read("/v1/ratings?kind=solo")["entries"], "/id"), json!(["b"]));
}

#[test]
fn a_provisional_rating_ranks_last_and_a_settled_one_grows_uncertain_while_its_player_is_away() {
    let server = Server::start(&[]);
    server.players(["a", "b", "new", "other"]);
    let win =
        |red, blue| server.create_match(KEY, json!({"red": red, "blue": blue, "moves": "4343434", "rated": true}));
    (0..20).for_each(|round| _ = if round % 2 == 0 { win("b", "a") } else { win("a", "b") });
    win("new", "other");
    let ranked = server.read("/v1/ratings?player=new");
    assert_eq!(each(&ranked["entries"], "/provisional"), json!([false, false, true, true]));
    assert_eq!(json!([ranked["you"]["rank"], ranked["you"]["rating"]]), json!([3, 1662]));

    let before = server.read("/v1/players/a")["rating"].take();
    server.sql("UPDATE ratings SET period_ends = period_ends - 200 * 604800000000 WHERE player_id = 'a'");
    let server = server.restart_after(Duration::ZERO);
    let after = eventually(|| Some(server.read("/v1/players/a")["rating"].take()).filter(|it| *it != before));
    // Each of the 200 weeks adds the square of the volatility, which is about 0.06 times 173.7 points.
    let expected = before["deviation"].as_f64().unwrap().hypot(200.0_f64.sqrt() * 10.42);
    assert!((after["deviation"].as_f64().unwrap() - expected).abs() < 2.0, "{before} {after}");
    assert_eq!(json!([after["rating"], after["provisional"]]), json!([before["rating"], true]));
}

#[test]
fn a_match_against_the_engine_is_answered_in_each_reply_and_goes_to_the_records() {
    let server = Server::start(&[]);
    let [token] = server.players(["a"]);
    let (home, mut seen) = server.create_match(KEY, json!({"blue": "a", "difficulty": "beginner", "group": "chat"}));
    assert_eq!(
        json!([seen["red"], seen["deadline"], seen["seconds_per_move"]]),
        json!([{"engine": "beginner"}, null, 0])
    );
    let mut changes = 1;
    while seen["state"] == "playing" {
        let moves = text(&seen["game"]["moves"]);
        assert_eq!(moves.len() % 2, 1);
        let column = server
            .post("/v1/move", json!({"moves": moves, "difficulty": "perfect", "time_ms": 10_000}))
            .json()["column"]
            .take();
        let replies = at_once(2, |_| {
            server.ok(&token, &format!("PUT {home}/moves/{}", moves.len() + 1), json!({"play": column}))
        });
        assert_eq!(replies[0], replies[1]);
        (seen, changes) = (replies[0].clone(), changes + 1);
    }
    assert_eq!(server.read("/v1/events?after=0&limit=100")["events"].as_array().unwrap().len(), changes);
    let game = server.read("/v1/players/a/games")["games"][0].take();
    assert_eq!(json!([game["moves"], game["verified"], game["group"]]), json!([seen["game"]["moves"], true, "chat"]));
    assert_eq!((server.tally("a"), &solo(&server, "a")["wins"]), ([0; 3], &json!(1)));

    let again = server.ok(&token, &format!("POST {home}/rematch"), Null);
    assert_eq!(json!([again["state"], again["side"], again["blue"]["engine"]]), json!(["playing", "red", "beginner"]));
    server.ok(&token, &format!("POST /v1/matches/{}/abort", text(&again["id"])), Null);
    let fitting = format!("strength-{}", solo(&server, "a")["next_strength"]);
    let (home, auto) = server.create_match(&token, json!({"difficulty": "auto", "side": "red"}));
    assert_eq!(auto["blue"]["engine"], fitting);
    server.ok(&token, &format!("POST {home}/resign"), Null);
    assert_eq!(solo(&server, "a")["losses"], 1);

    server
        .as_holder(KEY, "POST /v1/matches", json!({"red": "a", "strength": 5, "rated": true}))
        .problem(400, "invalid_request");
    server.create_match(&token, json!({"strength": 5}));
    server.ok(&token, "DELETE /v1/players/a", Null);
    assert_eq!(server.sql("SELECT count(*) FROM games"), ["0"]);
}
