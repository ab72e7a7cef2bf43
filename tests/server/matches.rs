use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::sync::Arc;

use serde_json::Value::Null;
use serde_json::{Value, json};

use crate::harness::{Client, KEY, Server, eventually, until_closed};

/// The tokens of the players `a`, `b` and `c`.
fn players(server: &Client) -> [String; 3] {
    ["a", "b", "c"].map(|id| {
        server.as_holder(KEY, &format!("PUT /v1/players/{id}"), json!({"name": id.to_uppercase()}));
        server.as_holder(KEY, &format!("POST /v1/players/{id}/token"), Null).json()["token"].as_str().unwrap().into()
    })
}

/// A new match's path, and the reply.
fn create(server: &Client, holder: &str, fields: Value) -> (String, Value) {
    let reply = server.as_holder(holder, "POST /v1/matches", fields);
    assert_eq!(reply.status, 201, "{}", reply.text());
    (format!("/v1/matches/{}", reply.json()["id"].as_str().unwrap()), reply.json())
}

fn request(client: &Client, path: &str, headers: &str) -> TcpStream {
    client.begin(&format!("GET {path} HTTP/1.1\r\nhost: x\r\nconnection: close\r\n{headers}\r\n"))
}

fn events(client: &Client, home: &str, headers: &str) -> impl Iterator<Item = Value> + use<> {
    let lines = BufReader::new(request(client, &format!("{home}/events"), headers)).lines().map(Result::unwrap);
    lines.filter_map(|line| serde_json::from_str(line.strip_prefix("data: ")?).ok())
}

#[test]
fn two_friends_play_by_invite_and_each_sees_only_what_is_theirs() {
    let server = Server::start(&[]);
    let [red, blue, stranger] = players(&server);
    let (home, made) = create(&server, &red, json!({"side": "Red", "rated": false, "moves": ""}));
    let play = |holder, ply: &str, fields| server.as_holder(holder, &format!("PUT {home}/moves/{ply}"), fields);
    let join =
        |holder, invite: &Value| server.as_holder(holder, &format!("POST {home}/join"), json!({"invite": invite}));
    play(&red, "1", json!({"play": 4})).problem(409, "conflict");
    join(&blue, &json!("wrong")).problem(403, "forbidden");
    join("unknown", &made["invite"]).problem(401, "unauthorized");
    assert_eq!(join(&blue, &made["invite"]).json()["side"], "blue");
    join(&stranger, &made["invite"]).problem(409, "conflict");

    play(&blue, "1", json!({"play": 4})).problem(409, "not_your_turn");
    play(&stranger, "1", json!({"play": 4})).problem(403, "forbidden");
    play(&blue, "1", json!({"play": 4, "player": "a"})).problem(403, "forbidden");
    play(KEY, "1", json!({"play": 4})).problem(400, "invalid_request");
    play(&red, "0", json!({"play": 4})).problem(422, "invalid_value");
    play(&red, "1", json!({"play": 8})).problem(422, "column_out_of_range");
    assert_eq!(
        [play(&red, "1", json!({"play": "d"})).status, play(KEY, "2", json!({"play": 4, "player": "b"})).status],
        [200, 200]
    );

    let seen = server.get(&home).json();
    assert_eq!(
        json!([seen["red"], seen["side"], seen["invite"], seen["game"]["moves"]]),
        json!([{"name": "A"}, null, null, "44"])
    );
    assert_eq!(server.as_holder(KEY, &format!("GET {home}"), Null).json()["red"], json!({"name": "A", "id": "a"}));
    assert_eq!(server.as_holder(&blue, &format!("POST {home}/resign"), Null).json()["winner"], "red");
    play(&red, "3", json!({"play": 4})).problem(422, "game_over");
    let listed = server.as_holder(&red, "GET /v1/players/a/matches?opponent=b", Null).json();
    assert_eq!(json!([listed["matches"][0]["id"], listed["tally"]["wins"]]), json!([made["id"], 1]));

    server.get("/v1/matches/unknown").problem(404, "not_found");
    let log = server.log_with("status=404");
    let files =
        ["fourinarow.db", "fourinarow.db-wal"].map(|name| std::fs::read(server.folder.path().join(name)).unwrap());
    assert!(!(log + &String::from_utf8_lossy(&files.concat())).contains(made["invite"].as_str().unwrap()));
}

#[test]
fn only_the_key_seats_rates_or_groups_and_a_key_makes_a_request_safe_to_repeat() {
    let server = Server::start(&[]);
    let [token, other, _] = players(&server);
    for fields in
        [json!({"red": "a", "blue": "b"}), json!({"rated": true}), json!({"group": "g"}), json!({"moves": "4"})]
    {
        server.as_holder(&token, "POST /v1/matches", fields).problem(403, "forbidden");
    }
    for (fields, status, code) in [
        (json!({}), 400, "invalid_request"),
        (json!({"red": "a", "blue": "a"}), 422, "invalid_value"),
        (json!({"red": "a", "blue": "z"}), 404, "not_found"),
        (json!({"red": "a", "seconds_per_move": 4}), 422, "invalid_value"),
    ] {
        server.as_holder(KEY, "POST /v1/matches", fields).problem(status, code);
    }
    let repeat = |holder: &str| {
        let headers = [("authorization", &*format!("Bearer {holder}")), ("idempotency-key", "k")];
        server.send("POST /v1/matches", &headers, b"").json()["id"].take()
    };
    assert!(repeat(&token) == repeat(&token) && repeat(&token) != repeat(&other));

    create(&server, KEY, json!({"red": "b", "blue": "a", "moves": "4343434", "rated": true, "group": "g"}));
    let best = json!({"rank": 1, "name": "B", "rating": 1662, "deviation": 290, "wins": 1, "losses": 0, "draws": 0});
    assert_eq!(server.get("/v1/ratings").json()["entries"][0], best);
    server.get("/v1/ratings?group=g").problem(401, "unauthorized");
}

#[test]
fn a_watcher_hears_every_version_from_another_process_and_misses_nothing_on_returning() {
    let here = Server::start(&[]);
    let there = Server::start_in(Arc::clone(&here.folder), &[]);
    players(&here);
    let (home, made) = create(&here, KEY, json!({"red": "a", "blue": "b"}));
    let mut stream = events(&here, &home, "");
    assert_eq!(stream.next().unwrap()["version"], made["version"]);
    let poll = request(&here, &format!("{home}?after={}", made["version"]), "");
    for (ply, column) in (1..).zip([4, 3, 4, 3, 4, 3, 4]) {
        there.as_holder(
            KEY,
            &format!("PUT {home}/moves/{ply}"),
            json!({"play": column, "player": (["b", "a"][ply % 2])}),
        );
    }
    let moves: Vec<_> = stream.map(|event| event["game"]["moves"].as_str().unwrap().len()).collect();
    assert_eq!(moves, [1, 2, 3, 4, 5, 6, 7]);
    assert!(until_closed(poll).contains(r#""moves":"4"#));

    let last = events(&here, &home, "last-event-id: 3\r\n").last().unwrap();
    assert_eq!(last["end"], "line");
    assert_eq!(
        here.send(&format!("GET {home}/events"), &[("last-event-id", &last["version"].to_string())], b"").status,
        204
    );
    assert_eq!(here.get(&format!("{home}?after=99&wait_ms=20")).json(), last);
}

#[test]
fn a_clock_runs_out_across_a_restart_with_nobody_asking_for_the_match() {
    let server = Server::start(&[]);
    players(&server);
    create(&server, KEY, json!({"red": "a", "blue": "b", "seconds_per_move": 5}));
    let folder = Arc::clone(&server.folder);
    drop(server);
    let server = Server::start_in(folder, &[]);
    eventually(|| (server.as_holder(KEY, "GET /v1/players/b", Null).json()["matches"]["wins"] == 1).then_some(()));
}

#[cfg(unix)]
#[test]
fn a_client_has_only_so_many_watchers_and_shutdown_waits_for_none() {
    // Were it to wait, that would be for ten minutes.
    let mut server = Server::start(&["--rate-limit", "10000", "--max-time-ms", "600000"]);
    let [token, ..] = players(&server);
    let (home, _) = create(&server, &token, json!({}));
    let watch =
        |headers: &str| Some(events(&server, &home, headers)).and_then(|mut stream| stream.next().map(|_| stream));
    let mut watchers: Vec<_> = (0..200).map(|_| watch("").unwrap()).collect();
    server.get(&format!("{home}?after=1")).problem(429, "rate_limited");
    watchers.extend(watch(&format!("authorization: Bearer {KEY}\r\n")));
    drop(watchers.remove(0));
    watchers.push(eventually(|| watch("")));
    server.signal("TERM");
    assert_eq!(watchers.into_iter().map(Iterator::count).collect::<Vec<_>>(), [0; 201]);
    assert!(server.process.wait().unwrap().success());
}

#[test]
fn with_no_store_there_are_no_matches() {
    let server = Server::start(&["--database", "none"]);
    for line in [
        "POST /v1/matches",
        "GET /v1/matches/m",
        "GET /v1/matches/m/events",
        "PUT /v1/matches/m/moves/1",
        "GET /v1/ratings",
        "GET /v1/me",
    ] {
        server.send(line, &[], b"").problem(501, "store_disabled");
    }
}
