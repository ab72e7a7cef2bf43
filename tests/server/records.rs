use serde_json::Value::Null;
use serde_json::{Value, json};

use crate::harness::{KEY, Server, at_once, dice, each, text};

/// A new player's path and token.
fn sign_up(server: &Server, name: &str) -> (String, String) {
    let reply = server.post("/v1/players", json!({"name": name}));
    assert_eq!(reply.status, 201);
    (format!("/v1/players/{}", reply.json()["id"].as_str().unwrap()), reply.json()["token"].as_str().unwrap().into())
}

fn forged() -> Value {
    json!({"moves": "4747474", "difficulty": "hard", "side": "red"})
}

#[test]
fn a_token_opens_its_own_player_only_and_the_key_opens_all() {
    let server = Server::start(&[]);
    let ((home, token), (_, other)) = (sign_up(&server, "One"), sign_up(&server, "Two"));
    for (method, rest, body) in [
        ("GET", "", Null),
        ("PUT", "", json!({"name": "X"})),
        ("DELETE", "", Null),
        ("POST", "/token", Null),
        ("POST", "/tokens", Null),
        ("GET", "/games", Null),
        ("GET", "/export", Null),
        ("GET", "/matches", Null),
        ("DELETE", "/games", Null),
        ("PUT", "/games/g", forged()),
    ] {
        let line = format!("{method} {home}{rest}");
        server.send(&line, &[], b"").problem(401, "unauthorized");
        server.as_holder("unknown", &line, body.clone()).problem(401, "unauthorized");
        server.as_holder(&other, &line, body).problem(403, "forbidden");
    }
    ["GET /metrics", "GET /v1/leaderboard?id_prefix=a"]
        .iter()
        .for_each(|line| _ = server.as_holder(&token, line, Null).problem(403, "forbidden"));
    let fresh = server.as_holder(&token, &format!("POST {home}/token"), Null).json()["token"].take();
    let status = |token| server.as_holder(token, &format!("GET {home}"), Null).status;
    assert_eq!([&token, fresh.as_str().unwrap(), KEY].map(status), [401, 200, 200]);
    assert_eq!(server.as_holder(KEY, &format!("DELETE {home}"), Null).status, 204);
    assert_eq!([fresh.as_str().unwrap(), KEY].map(status), [401, 404]);
    let log = server.log_with("status=404");
    assert!(![&token, KEY, &home].iter().any(|secret| log.contains(secret)));
}

#[test]
fn storing_a_game_is_idempotent_and_its_outcome_comes_from_the_moves() {
    let server = Server::start(&[]);
    let (home, token) = sign_up(&server, "One");
    let put = |id: &str, changes: Value| {
        let mut game = forged();
        changes.as_object().unwrap().iter().for_each(|(field, value)| game[field] = value.clone());
        server.as_holder(&token, &format!("PUT {home}/games/{id}"), game)
    };
    let (first, retry) = (put("a", json!({})), put("a", json!({"moves": "4,7,4,7,4,7,4", "size": "7X6"})));
    assert_eq!((first.status, retry.status, retry.json()), (201, 200, first.json()));
    assert_eq!(
        json!([first.json()["outcome"], first.json()["verified"], first.json()["unverified_ply"]]),
        json!(["win", false, 2])
    );
    put("a", json!({"side": "blue"})).problem(409, "conflict");
    put("b", json!({"moves": "44"})).problem(422, "game_unfinished");
    put("b", json!({"side": null})).problem(400, "invalid_request");
    put("b", json!({"played_at": "yesterday"})).problem(422, "invalid_value");
    put("b", json!({"played_at": "2999-01-01T00:00:00Z"})).problem(422, "invalid_value");
    put("..", json!({})).problem(422, "invalid_value");
    server.as_holder(&token, &format!("DELETE {home}/games/"), Null).problem(404, "not_found");
    put("a%20b", json!({})).problem(422, "invalid_value");
    let resigned = put("b", json!({"moves": "44", "resigned": true, "played_at": "2020-01-01T01:00:00+01:00"})).json();
    assert_eq!(json!([resigned["outcome"], resigned["played_at"]]), json!(["loss", "2020-01-01T00:00:00Z"]));

    let record = json!({"size": "7x6", "difficulty": "hard", "wins": 1, "losses": 1, "draws": 0, "current_streak": 1, "best_streak": 1});
    assert_eq!(server.as_holder(&token, &format!("GET {home}"), Null).json()["records"], json!([record]));
    let page = |query: &str| server.as_holder(&token, &format!("GET {home}/games?limit=1{query}"), Null);
    let newest = page("").json();
    assert_eq!(newest["games"], json!([first.json()]));
    assert_eq!(
        page(&format!("&cursor={}", newest["next_cursor"].as_str().unwrap())).json(),
        json!({"games": [resigned]})
    );
    page("&cursor=nonsense").problem(422, "invalid_value");
}

#[test]
fn real_wins_reach_the_leaderboard_and_only_the_key_sees_ids() {
    let server = Server::start(&["--signup", "off"]);
    server.post("/v1/players", json!({"name": "One"})).problem(403, "forbidden");
    let won = json!({"moves": server.play(["perfect", "hard"], 2)["moves"], "difficulty": "hard", "side": "red"});
    for id in ["discord:1", "slack%3A2"] {
        let put_player = || server.as_holder(KEY, &format!("PUT /v1/players/{id}"), json!({"name": "<b>"})).status;
        assert_eq!([put_player(), put_player()], [201, 200]);
        assert_eq!(
            server.as_holder(KEY, &format!("PUT /v1/players/{id}/games/g"), won.clone()).json()["verified"],
            true
        );
    }
    let entry = json!({"rank": 1, "name": "<b>", "wins": 1});
    assert_eq!(
        server.get("/v1/leaderboard").json(),
        json!({"difficulty": "hard", "size": "7x6", "entries": [entry, entry]})
    );
    let narrowed = server.as_holder(KEY, "GET /v1/leaderboard?id_prefix=slack:", Null).json();
    assert_eq!(narrowed["entries"], json!([{"rank": 1, "name": "<b>", "wins": 1, "id": "slack:2"}]));
    server.get("/v1/leaderboard?id_prefix=slack:").problem(401, "unauthorized");
}

#[test]
fn a_name_is_any_reasonable_line_of_text() {
    let server = Server::start(&[]);
    for name in ["Zoë", "名前", "❤\u{fe0f}", "👩\u{200d}💻", "'); DROP TABLE players;--", &"é".repeat(64)] {
        assert_eq!(server.post("/v1/players", json!({"name": format!(" {name}\n")})).json()["name"], name);
    }
    let unseen = ["\u{ad}", "\u{fe0f}", "\u{115f}\u{1160}", "\u{34f} \u{e0041}", "\u{ffa0}\u{2800}\u{180e}"];
    unseen.iter().for_each(|name| _ = server.post("/v1/players", json!({"name": name})).problem(422, "invalid_value"));
    for name in ["", " \u{200b}", "\u{3164}\u{200d}", "a\0b", "a\nb", "a\u{202e}b", &"a".repeat(65)] {
        server.post("/v1/players", json!({"name": name})).problem(422, "invalid_value");
    }
}

#[test]
fn with_no_store_moves_work_and_nothing_is_written() {
    let server = Server::start(&["--database", "none"]);
    server.post("/v1/players", json!({"name": "One"})).problem(501, "store_disabled");
    server.get("/v1/players/a").problem(501, "store_disabled");
    assert_eq!((server.get("/v1/move").status, &server.get("/readyz").json()["store"]), (200, &json!("disabled")));
    assert_eq!(std::fs::read_dir(server.folder.path()).unwrap().count(), 1, "only the test's own log");
}

#[test]
fn a_cursor_works_for_a_game_from_just_before_1970() {
    let server = Server::start(&[]);
    let (home, token) = sign_up(&server, "One");
    for (id, time) in [("a", "1969-12-31T23:59:59.6Z"), ("b", "1969-12-31T23:59:59.7Z")] {
        let game = json!({"moves": "4747474", "difficulty": "hard", "side": "blue", "played_at": time});
        assert_eq!(server.as_holder(&token, &format!("PUT {home}/games/{id}"), game).status, 201);
    }
    let page = |query: &str| server.as_holder(&token, &format!("GET {home}/games?limit=1{query}"), Null).json();
    assert_eq!(page(&format!("&cursor={}", page("")["next_cursor"].as_str().unwrap()))["games"][0]["id"], "a");
}

#[test]
fn each_device_has_a_token_up_to_a_limit_and_replacing_ends_them_all() {
    let server = Server::start(&[]);
    let (home, first) = sign_up(&server, "One");
    let post = |rest: &str| server.as_holder(&first, &format!("POST {home}/{rest}"), Null);
    let token = |rest| post(rest).json()["token"].as_str().unwrap().to_owned();
    let me = |token: &str| server.as_holder(token, "GET /v1/me", Null);
    let further = [(); 19].map(|()| token("tokens"));
    post("tokens").problem(409, "limit_reached");
    assert!(further.iter().chain([&first]).all(|token| me(token).json()["name"] == "One"));
    let last = token("token");
    assert_eq!([&first, &further[0], &last, KEY].map(|token| me(token).status), [401, 401, 200, 403]);
}

#[test]
fn only_the_key_uses_groups_and_a_player_finds_only_their_own_entry() {
    let server = Server::start(&[]);
    let ((home, token), (_, other)) = (sign_up(&server, "One"), sign_up(&server, "Two"));
    let moves = server.play(["perfect", "hard"], 2)["moves"].take();
    let won = json!({"moves": moves, "difficulty": "hard", "side": "red", "group": "guild:1"});
    let put = |holder| server.as_holder(holder, &format!("PUT {home}/games/g"), won.clone());
    put(&token).problem(403, "forbidden");
    assert_eq!(put(KEY).json()["group"], "guild:1");
    let read = |holder, query: &str| server.as_holder(holder, &format!("GET /v1/leaderboard?{query}"), Null);
    let entries = |query| read(KEY, query).json()["entries"].as_array().unwrap().len();
    assert_eq!(["", "group=guild:1", "group=guild:2"].map(entries), [1, 1, 0]);
    read(&token, "group=guild:1").problem(403, "forbidden");
    let own = home.replace("/v1/players/", "player=");
    assert_eq!(read(&token, &own).json()["you"], json!({"rank": 1, "name": "One", "wins": 1}));
    read(&other, &own).problem(403, "forbidden");
}

#[test]
fn a_win_against_a_strength_is_verified_by_its_seed() {
    let server = Server::start(&[]);
    let (home, token) = sign_up(&server, "One");
    let mut game = json!({"moves": "", "status": "in_progress"});
    while game["status"] == "in_progress" {
        let (field, value) =
            if game["turn"] == "blue" { ("strength", json!(20)) } else { ("difficulty", json!("hard")) };
        game = server.post("/v1/move", json!({"moves": game["moves"], field: value, "seed": 7})).json()["game"].take();
    }
    let put = |id: &str, mut fields: Value| {
        (fields["moves"], fields["side"]) = (game["moves"].clone(), json!("red"));
        server.as_holder(&token, &format!("PUT {home}/games/{id}"), fields)
    };
    let honest = put("a", json!({"strength": 20, "seed": 7})).json();
    assert_eq!(json!([honest["verified"], honest["difficulty"], honest["strength"]]), json!([true, "strength-20", 20]));
    assert_eq!(put("a", json!({"difficulty": "strength-20", "seed": 7})).status, 200);
    assert_eq!(put("b", json!({"strength": 20})).json()["unverified_reason"], "no_seed");
    assert_eq!(put("c", json!({"strength": 80, "seed": 7})).json()["verified"], false);
    put("d", json!({"strength": 20, "difficulty": "easy"})).problem(400, "invalid_request");
    put("d", json!({})).problem(400, "invalid_request");
    let record = server.as_holder(&token, &format!("GET {home}"), Null).json()["records"][0].take();
    assert_eq!(json!([record["strength"], record["wins"]]), json!([20, 2]));
    assert_eq!(server.get("/v1/leaderboard?strength=20").json()["entries"][0]["wins"], 1);
}

#[test]
fn an_export_is_one_document_however_many_pages_it_takes() {
    let server = Server::start(&[]);
    let ((home, token), (other, _)) = (sign_up(&server, "One"), sign_up(&server, "Two"));
    let export = || server.as_holder(&token, &format!("GET {home}/export"), Null).json();
    assert_eq!(
        json!([export()["player"]["name"], export()["tokens"], export()["games"], export()["matches"]]),
        json!(["One", 1, [], []])
    );
    let lost = json!({"moves": "4747474", "difficulty": "hard", "side": "blue"});
    (0..501).for_each(|id| _ = server.as_holder(&token, &format!("PUT {home}/games/{id}"), lost.clone()));
    let [red, blue] = [&home, &other].map(|path| path.rsplit('/').next().unwrap());
    server.as_holder(
        KEY,
        "POST /v1/matches",
        json!({"red": red, "blue": blue, "moves": "4747474", "rated": true, "group": "g"}),
    );
    let export = export();
    let lengths = ["games", "matches", "ratings"].map(|list| export[list].as_array().unwrap().len());
    assert_eq!(
        (lengths, &export["games"][500]["id"], &export["matches"][0]["group"]),
        ([501, 1, 2], &json!("0"), &json!("g"))
    );
    assert!(!export.to_string().contains(blue));
}

/// A game against `hard` that ended as `outcome` says (`W`, `L` or `D`), so many seconds into 2020.
pub(crate) fn game(outcome: char, second: usize) -> Value {
    let (moves, side) = match outcome {
        'W' => ("1212121", "red"),
        'L' => ("1212121", "blue"),
        _ => ("1212212134344343", "red"),
    };
    let played_at = format!("2020-01-01T00:{:02}:{:02}Z", second / 60, second % 60);
    json!({"size": "4x4", "moves": moves, "side": side, "difficulty": "hard", "played_at": played_at})
}

#[test]
fn streaks_follow_the_time_of_play_in_any_order_of_arrival() {
    let (server, mut below) = (Server::start(&[]), dice(17));
    for (player, seconds, letters) in [("a", 1000, "WWL"), ("b", 4, "WWWWD"), ("c", 30, "WWWWWWWWWLD")] {
        server.players([player]);
        let mut history: Vec<(usize, char)> = Vec::new();
        for id in 0..40 {
            let (second, outcome) = (below(seconds), letters.as_bytes()[below(letters.len())].into());
            server.ok(KEY, &format!("PUT /v1/players/{player}/games/{id}"), game(outcome, second));
            history.insert(history.partition_point(|earlier| earlier.0 <= second), (second, outcome));
            let runs: Vec<_> = history.split(|game| game.1 != 'W').map(<[_]>::len).collect();
            let record = &server.read(&format!("/v1/players/{player}"))["records"][0];
            assert_eq!(
                json!([record["current_streak"], record["best_streak"]]),
                json!([runs.last(), runs.iter().max()]),
                "{history:?}"
            );
        }
    }
}

#[test]
fn history_comes_in_pages_newest_first() {
    let server = Server::start(&[]);
    server.players(["a"]);
    for (id, second) in [(2, 5), (1, 1), (3, 5), (4, 5), (5, 9)] {
        server.ok(KEY, &format!("PUT /v1/players/a/games/{id}"), game('L', second));
    }
    let page = |cursor: &str| server.read(&format!("/v1/players/a/games?limit=2&cursor={cursor}"));
    let pages = std::iter::successors(Some(page("")), |before| before.get("next_cursor").map(|next| page(&text(next))));
    assert_eq!(
        json!(Vec::from_iter(pages.map(|page| each(&page["games"], "/id")))),
        json!([["5", "4"], ["3", "2"], ["1"]])
    );
    server.as_holder(KEY, "GET /v1/players/nobody/games", Null).problem(404, "not_found");
}

#[test]
fn concurrent_writers_lose_nothing_and_repeat_nothing() {
    let server = Server::start(&[]);
    let is_new = |line: &str, body| server.as_holder(KEY, line, body).status == 201;
    let new = at_once(8, |_| {
        let made = is_new("PUT /v1/players/a", json!({"name": "A"}));
        usize::from(made) + (0..25).filter(|id| is_new(&format!("PUT /v1/players/a/games/{id}"), game('W', 0))).count()
    });
    let record = &server.read("/v1/players/a")["records"][0];
    assert_eq!(json!([new.iter().sum::<usize>(), record["wins"], record["best_streak"]]), json!([26, 25, 25]));
}

#[test]
fn a_player_is_changed_field_by_field() {
    let server = Server::start(&[]);
    server.as_holder(KEY, "PUT /v1/players/a", json!({"listed": false})).problem(400, "invalid_request");
    let put = |fields| server.ok(KEY, "PUT /v1/players/a", fields);
    let name = "'); DROP TABLE players;-- $1 ?2 🔴";
    let replies = json!([put(json!({"name": "First"})), put(json!({"listed": false})), put(json!({"name": name}))]);
    assert_eq!(
        [each(&replies, "/name"), each(&replies, "/listed")],
        [json!(["First", "First", name]), json!([true, false, false])]
    );
}

#[test]
fn a_replaced_token_can_only_repeat_its_request_and_only_until_the_new_one_is_used() {
    let server = Server::start(&[]);
    let [old, _] = server.players(["a", "b"]);
    let spare = text(&server.ok(&old, "POST /v1/players/a/tokens", Null)["token"]);
    let status = |token: &str, line| server.as_holder(token, line, Null).status;
    let [lost, new] = [(); 2].map(|()| text(&server.ok(&old, "POST /v1/players/a/token", Null)["token"]));
    let others = [
        "GET /v1/me",
        "POST /v1/players/a/tokens",
        "POST /v1/players/b/token",
        "DELETE /v1/players/a",
        "POST /v1/matches",
    ];
    assert_eq!(others.map(|line| status(&old, line)), [401; 5]);
    assert_eq!([&spare, &lost].map(|token| status(token, "POST /v1/players/a/token")), [401; 2]);
    assert_eq!([status(&new, "GET /v1/me"), status(&old, "POST /v1/players/a/token")], [200, 401]);

    server.ok(&new, "POST /v1/players/a/token", Null);
    server.ok(KEY, "POST /v1/players/a/token", Null);
    assert_eq!(status(&new, "POST /v1/players/a/token"), 401);
}
