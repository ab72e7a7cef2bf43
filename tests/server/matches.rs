use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::Value::Null;
use serde_json::{Value, json};

use crate::harness::{Client, KEY, Server, at_once, each, eventually, text, until_closed};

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
    let [red, blue, stranger] = server.players(["a", "b", "c"]);
    let (home, made) = server.create_match(&red, json!({"side": "Red", "rated": false, "moves": ""}));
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
    server.as_holder(&red, "GET /v1/players/a/matches?opponent=b", Null).problem(403, "forbidden");
    let listed = server.read("/v1/players/a/matches?opponent=b");
    assert_eq!(json!([listed["matches"][0]["id"], listed["tally"]["wins"]]), json!([made["id"], 1]));

    server.get("/v1/matches/unknown").problem(404, "not_found");
    let log = server.log_with("status=404");
    assert!(!(log + &server.sql("SELECT invites FROM matches")[0]).contains(&text(&made["invite"])));
}

#[test]
fn only_the_key_seats_rates_or_groups_and_a_key_makes_a_request_safe_to_repeat() {
    let server = Server::start(&[]);
    let [token, other, _] = server.players(["a", "b", "c"]);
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

    server.create_match(KEY, json!({"red": "b", "blue": "a", "moves": "4343434", "rated": true}));
    let best = json!({"rank": 1, "name": "B", "rating": 1662, "deviation": 290, "provisional": true, "wins": 1, "losses": 0, "draws": 0});
    assert_eq!(server.get("/v1/ratings").json()["entries"][0], best);
    server.get("/v1/ratings?group=g").problem(401, "unauthorized");
}

#[test]
fn a_watcher_hears_every_version_from_another_process_and_misses_nothing_on_returning() {
    let here = Server::start(&[]);
    let there = here.replica();
    here.players(["a", "b"]);
    let (home, made) = here.create_match(KEY, json!({"red": "a", "blue": "b"}));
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
    server.players(["a", "b", "c"]);
    server.create_match(KEY, json!({"red": "a", "blue": "b", "moves": "44", "seconds_per_move": 5}));
    let server = server.restart_after(Duration::ZERO);
    eventually(|| (server.as_holder(KEY, "GET /v1/players/b", Null).json()["matches"]["wins"] == 1).then_some(()));
}

#[cfg(unix)]
#[test]
fn a_client_has_only_so_many_watchers_and_shutdown_waits_for_none() {
    // Were it to wait, that would be for ten minutes.
    let mut server = Server::start(&["--rate-limit", "10000", "--max-time-ms", "600000"]);
    let [token, ..] = server.players(["a", "b", "c"]);
    let (home, _) = server.create_match(&token, json!({}));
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

#[test]
fn a_seat_and_a_ply_each_go_to_one_of_those_who_race_for_them() {
    let server = Server::start(&[]);
    let (replica, tokens) = (server.replica(), server.players(["0", "1", "2", "3", "a"]));
    let (home, made) = server.create_match(&tokens[4], json!({"side": "red"}));
    let join = |n: usize| {
        [&server, &replica][n % 2].as_holder(
            &tokens[n],
            &format!("POST {home}/join"),
            json!({"invite": made["invite"]}),
        )
    };
    join(4).problem(409, "conflict");
    let joined = at_once(4, |n| join(n).status);
    assert_eq!(joined.iter().filter(|&&status| status == 409).count(), 3);
    assert_eq!(join(joined.iter().position(|&status| status == 200).unwrap()).json()["version"], 2);

    let play = |n: usize| {
        [&server, &replica][n % 2].as_holder(&tokens[4], &format!("PUT {home}/moves/1"), json!({"play": n + 1}))
    };
    let played: Vec<_> =
        at_once(7, play).iter().filter(|reply| reply.status == 200).map(|reply| reply.json()["game"].take()).collect();
    assert_eq!(played, [server.read(&home)["game"].take()]);
}

#[test]
fn a_result_is_counted_once_in_the_tallies_and_the_ratings() {
    let server = Server::start(&[]);
    server.players(["a", "b", "c"]);
    let (home, _) =
        server.create_match(KEY, json!({"red": "a", "blue": "b", "moves": "434343", "rated": true, "group": "x"}));
    at_once(6, |_| server.ok(KEY, &format!("PUT {home}/moves/7"), json!({"play": 4, "player": "a"})));
    server.create_match(KEY, json!({"red": "c", "blue": "b", "moves": "4343434", "rated": true}));
    server.create_match(KEY, json!({"red": "b", "blue": "a", "moves": "4343434"}));
    server.create_match(KEY, json!({"red": "b", "blue": "a", "size": "4x4", "moves": "1212212134344343"}));
    assert_eq!(["a", "b", "c"].map(|id| server.tally(id)), [[1, 1, 1], [1, 2, 1], [1, 0, 0]]);

    let ratings = |query: &str, field| each(&server.read(&format!("/v1/ratings?{query}"))["entries"], field);
    // Glicko-2 moves two new players by 162 points.
    assert_eq!(ratings("group=x", "/rating"), json!([1662, 1338]));
    assert_eq!([ratings("", "/id"), ratings("", "/losses")], [json!(["a", "c", "b"]), json!([0, 0, 2])]);
    server.ok(KEY, "PUT /v1/players/a", json!({"listed": false}));
    assert_eq!(ratings("group=x", "/id"), json!(["b"]));
}

#[test]
fn requests_that_repeat_a_key_at_once_share_one_match_and_each_invite_works() {
    let server = Server::start(&[]);
    let [a, b] = server.players(["a", "b"]);
    let request = |body: &[u8]| {
        server.send("POST /v1/matches", &[("authorization", &format!("Bearer {a}")), ("idempotency-key", "k")], body)
    };
    let made = at_once(6, |_| request(b"").json());
    request(br#"{"size": "7x7"}"#).problem(409, "conflict");
    for repeated in &made {
        server.ok(
            &b,
            &format!("POST /v1/matches/{}/join", text(&made[0]["id"])),
            json!({"invite": repeated["invite"]}),
        );
    }
    assert_eq!(server.sql("SELECT count(*) FROM matches"), ["1"]);
}

#[test]
fn a_player_has_only_so_many_unfinished_matches_unless_the_key_acts() {
    let server = Server::start(&[]);
    let [a, b] = server.players(["a", "b"]);
    let made = at_once(8, |_| (0..13).filter(|_| server.as_holder(&a, "POST /v1/matches", Null).status == 201).count());
    assert_eq!(made.iter().sum::<usize>(), 100);
    let (home, invited) = server.create_match(&b, Null);
    let join = |holder| {
        server.as_holder(holder, &format!("POST {home}/join"), json!({"invite": invited["invite"], "player": "a"}))
    };
    join(&a).problem(409, "limit_reached");
    assert_eq!(join(KEY).status, 200);
}

#[test]
fn a_clock_ends_a_match_once_whoever_comes_to_it_first() {
    let server = Server::start(&[]);
    let ([a, _], replica) = (server.players(["a", "b"]), server.replica());
    let homes =
        Vec::from_iter((0..160).map(|_| server.create_match(KEY, json!({"red": "a", "blue": "b", "moves": "44"})).0));
    let (waiting, _) = server.create_match(KEY, json!({"red": "a"}));
    server.sql("UPDATE matches SET due = due - 700000000000");
    server.as_holder(&a, &format!("PUT {}/moves/3", homes[0]), json!({"play": 4})).problem(422, "game_over");
    assert_eq!(at_once(4, |_| replica.read(&homes[159])["end"].take()), ["timeout"; 4]);
    eventually(|| (server.sql("SELECT count(due) FROM matches") == ["0"]).then_some(()));
    assert_eq!((server.tally("b"), &server.read(&waiting)["end"]), ([160, 0, 0], &json!("abandoned")));
}

#[test]
fn a_players_matches_come_in_pages_by_state_and_opponent() {
    let server = Server::start(&[]);
    server.players(["a", "b", "c"]);
    let made = [("a", "b", "4343434"), ("a", "", ""), ("c", "a", ""), ("b", "a", "4"), ("b", "c", "")].map(
        |(red, blue, moves)| server.create_match(KEY, json!({"red": red, "blue": blue, "moves": moves})).1["id"].take(),
    );
    let page = |query: &str| server.read(&format!("/v1/players/a/matches?limit=3&{query}"));
    let ids = |query: &str| each(&page(query)["matches"], "/id");
    let second = format!("cursor={}", text(&page("")["next_cursor"]));
    assert_eq!(
        [ids(""), ids(&second), page(&second)["next_cursor"].take()],
        [json!([made[3], made[2], made[1]]), json!([made[0]]), Null]
    );
    assert_eq!([ids("state=playing"), ids("opponent=b")], [json!([made[3], made[2]]), json!([made[3], made[0]])]);
    assert_eq!(page("state=waiting&opponent=b"), json!({"matches": [], "tally": {"wins": 1, "losses": 0, "draws": 0}}));
}

#[test]
fn a_rematch_swaps_the_colours_and_is_offered_once() {
    let server = Server::start(&[]);
    let [a, b, c] = server.players(["a", "b", "c"]);
    let [open, old] =
        ["", "4343434"].map(|moves| server.create_match(KEY, json!({"red": "a", "blue": "b", "moves": moves})).0);
    let offer = |home: &str, holder: &str| server.as_holder(holder, &format!("POST {home}/rematch"), Null);
    offer(&open, &a).problem(409, "conflict");
    offer(&old, &c).problem(403, "forbidden");
    let poll = request(&server, &format!("{old}?after={}", server.read(&old)["version"]), "");
    let withdrawn = text(&offer(&old, &a).json()["id"]);
    assert!(offer(&old, &a).json()["id"] == withdrawn && until_closed(poll).contains(&withdrawn));
    server.ok(&a, &format!("POST /v1/matches/{withdrawn}/resign"), Null);

    let ids = at_once(4, |n| text(&offer(&old, [&a, &b][n % 2]).json()["id"]));
    assert!(ids[0] != withdrawn && ids.iter().all(|id| server.read(&old)["rematch"] == *id));
    let new = server.read(&format!("/v1/matches/{}", ids[0]));
    assert_eq!(json!([new["state"], new["blue"]["id"]]), json!(["playing", "a"]));
}

#[test]
fn an_outage_is_charged_to_nobody() {
    let server = Server::start(&[]);
    server.players(["a", "b"]);
    let (home, made) = server.create_match(KEY, json!({"red": "a", "blue": "b", "moves": "44", "seconds_per_move": 5}));
    assert_eq!(server.read(&home)["state"], "playing");
    let server = server.restart_after(Duration::from_secs(6));
    assert!(text(&server.read(&home)["deadline"]) > text(&made["deadline"]));
    assert_eq!(server.ok(KEY, &format!("PUT {home}/moves/3"), json!({"play": 4, "player": "a"}))["state"], "playing");
}

#[test]
fn a_stream_frees_its_connection_after_a_head_and_has_no_chunks_in_http_1_0() {
    let server = Server::start(&[]);
    server.players(["a", "b"]);
    let [open, over] =
        ["", "4343434"].map(|moves| server.create_match(KEY, json!({"red": "a", "blue": "b", "moves": moves})).0);
    let both = format!(
        "HEAD {open}/events HTTP/1.1\r\nhost: x\r\n\r\nGET /healthz HTTP/1.1\r\nhost: x\r\nconnection: close\r\n\r\n"
    );
    assert_eq!(until_closed(server.begin(&both)).matches(" 200 OK").count(), 2);
    for (path, start) in [(format!("{over}/events"), "id: 2\ndata: {"), ("/v1/players/a/export".into(), "{")] {
        let request = format!("GET {path} HTTP/1.0\r\nconnection: keep-alive\r\nauthorization: Bearer {KEY}\r\n\r\n");
        let answer = until_closed(server.begin(&request));
        assert!(!answer.contains("chunked") && answer.contains(&format!("\r\n\r\n{start}")), "{answer}");
    }
}
