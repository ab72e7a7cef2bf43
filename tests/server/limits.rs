use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::{Client, KEY, Server, eventually, until_closed};

const LONG: [&str; 4] = ["--max-time-ms", "600000", "--threads", "1"];

/// Starts a search that cannot finish.
fn long_search(client: &Client, time_ms: u32) -> TcpStream {
    client.begin(&format!("GET /v1/move?size=9x9&difficulty=perfect&time_ms={time_ms} HTTP/1.1\r\nhost: x\r\n\r\n"))
}

const WAITING: &str = r#"fourinarow_queue_depth{lane="long"}"#;

#[test]
fn long_searches_hold_up_no_quick_move_and_stop_when_their_clients_leave() {
    let server = Server::start(&LONG);
    let searches = [(); 8].map(|()| long_search(&server, 600_000));
    eventually(|| (server.metric(WAITING) == 7.0).then_some(()));
    for level in ["easy", "medium", "hard", "perfect"] {
        let reply = server.get(&format!("/v1/move?difficulty={level}&time_ms=30000"));
        assert_eq!(reply.json()["search"]["cut_short"], false, "{level}");
    }
    drop(searches);
    eventually(|| (server.metric(WAITING) == 0.0).then_some(()));
    // Had one of them gone on, it would be ahead of this, which would then stay in the queue.
    let _search = long_search(&server, 600_000);
    thread::sleep(Duration::from_millis(700));
    assert_eq!(server.metric(WAITING), 0.0);
}

#[test]
fn long_searches_take_no_level_from_their_own_client_and_leave_room_for_another() {
    let server = Server::start(&[&LONG[..], &["--trusted-proxy", "127.0.0.1"]].concat());
    let _flood = [(); 64].map(|()| long_search(&server, 600_000));
    eventually(|| (server.metric(WAITING) == 63.0).then_some(()));
    for level in ["hard", "expert", "perfect"] {
        let reply = server.get(&format!("/v1/move?moves=4453&difficulty={level}&seed=1&time_ms=8000"));
        assert_eq!(reply.json()["search"]["cut_short"], false, "{level}");
    }
    let analyse = |client, time_ms: u32| {
        server.send(&format!("GET /v1/analysis?size=9x9&time_ms={time_ms}"), &[("x-forwarded-for", client)], b"")
    };
    assert!(analyse("127.0.0.1", 600_000).problem(503, "overloaded").contains("too many searches are waiting"));
    assert_eq!(analyse("192.0.2.1", 300).status, 200);
}

#[test]
fn a_client_is_an_address_or_a_slash_64_and_headers_count_only_from_a_trusted_proxy() {
    let refusals = |flags: &[&str], forwarded: fn(u32) -> String| {
        let server = Server::start(&[&["--rate-limit", "1"], flags].concat());
        let replies: Vec<_> =
            (1..=20).map(|n| server.send("GET /v1/levels", &[("x-forwarded-for", &forwarded(n))], b"")).collect();
        assert_eq!(
            [server.get("/healthz").status, server.as_holder(KEY, "GET /v1/levels", Value::Null).status],
            [200, 200]
        );
        replies
            .iter()
            .filter(|reply| reply.status != 200)
            .inspect(|reply| _ = reply.problem(429, "rate_limited"))
            .count()
    };
    let trusting = ["--trusted-proxy", "127.0.0.0/8,10.0.0.1"];
    assert!(refusals(&[], |n| format!("192.0.2.{n}")) > 0);
    assert_eq!(refusals(&trusting, |n| format!("192.0.2.{n}, 10.0.0.1")), 0);
    assert!(refusals(&trusting, |n| format!("192.0.2.{n}, 198.51.100.1")) > 0);
    assert!(refusals(&trusting, |n| format!("2001:db8::{n}")) > 0);
    assert_eq!(refusals(&trusting, |n| format!("2001:db8:0:{n}::1")), 0);
}

#[test]
fn making_players_has_a_tighter_limit() {
    let server = Server::start(&["--rate-limit", "1000"]);
    let statuses: Vec<_> = (0..32).map(|_| server.post("/v1/players", json!({"name": "P"})).status).collect();
    assert_eq!((statuses[29], statuses[31]), (201, 429));
    assert_eq!(server.as_holder(KEY, "POST /v1/players", json!({"name": "P"})).status, 201);
}

#[test]
fn slow_idle_and_oversize_requests_are_cut_off() {
    let (server, post) = (Server::start(&["--keep-alive", "15"]), "POST /v1/move HTTP/1.1\r\nhost: x\r\n");
    let whole = "GET /healthz HTTP/1.1\r\nhost: x\r\n\r\n";
    let chunked = format!("{post}transfer-encoding: chunked\r\n\r\n5000\r\n{}\r\n", " ".repeat(0x5000));
    let cases = [
        (String::new(), " 408 "),
        (post.to_owned(), " 408 "),
        (format!("{post}content-length: 9\r\n\r\n{{"), "request_timeout"),
        (format!("{post}content-length: 999999\r\n\r\n"), "payload_too_large"),
        (chunked, "payload_too_large"),
        (format!("{post}transfer-encoding: chunked\r\n\r\n"), "request_timeout"),
        ("POST /nowhere HTTP/1.1\r\nhost: x\r\ntransfer-encoding: chunked\r\n\r\n".to_owned(), "not_found"),
        (whole.to_owned(), " 200 "),
        (format!("{whole}{post}"), " 200 "),
    ];
    let streams = cases.map(|(bytes, expected)| (server.begin(&bytes), expected));
    // A later request on a connection must not get round the limit by trickling its headers either.
    let mut trickle = server.begin(whole);
    let pieces = std::iter::once(post).chain(std::iter::repeat_n("x: y\r\n", 60));
    assert!(
        pieces
            .inspect(|_| thread::sleep(Duration::from_millis(500)))
            .any(|piece| trickle.write_all(piece.as_bytes()).is_err())
    );
    for (stream, expected) in streams {
        let answer = until_closed(stream);
        assert!(answer.contains(expected), "{answer}");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_lets_the_requests_in_flight_finish() {
    for signal in ["TERM", "INT"] {
        let mut server = Server::start(&LONG);
        let searches = [(); 2].map(|()| long_search(&server, 3000));
        eventually(|| (server.metric(WAITING) == 1.0).then_some(()));
        server.signal(signal);
        searches.map(until_closed).iter().for_each(|answer| assert!(answer.contains(r#""column""#), "{answer}"));
        assert!(server.process.wait().unwrap().success());
        assert!(!server.folder.path().join("fourinarow.db-wal").exists(), "the database was closed");
    }
}

#[test]
fn metrics_need_the_key_and_have_no_labels_of_a_clients_choosing() {
    let server = Server::start(&[]);
    server.get("/metrics").problem(401, "unauthorized");
    ["/v1/move", "/v1/leaderboard", "/v1/players/mine", "/mine-1", "/mine-2"]
        .iter()
        .for_each(|path| _ = server.get(path));
    for (series, least) in [
        (r#"fourinarow_requests_total{route="other",status="404"}"#, 2.0),
        (r#"fourinarow_requests_total{route="/v1/players/{id}",status="401"}"#, 1.0),
        (r#"fourinarow_request_duration_seconds_count{route="/v1/move"}"#, 1.0),
        (r#"fourinarow_store_duration_seconds_count{operation="leaders"}"#, 1.0),
        ("fourinarow_nodes_total", 100.0),
    ] {
        assert!(server.metric(series) >= least, "{series}");
    }
    let text = server.as_holder(KEY, "GET /metrics", Value::Null).text();
    assert!(text.contains(r#"fourinarow_queue_depth{lane="long"} 0"#) && !text.contains("mine"));
}

#[test]
fn storing_games_has_a_limit_which_the_key_lifts_and_a_retry_does_not_meet() {
    let server = Server::start(&["--rate-limit", "100000"]);
    let player = server.post("/v1/players", json!({"name": "P"})).json();
    let token = player["token"].as_str().unwrap();
    let put = |token, id: usize| {
        let line = format!("PUT /v1/players/{}/games/{id}", player["id"].as_str().unwrap());
        server.as_holder(token, &line, json!({"moves": "4747474", "difficulty": "easy", "side": "blue"}))
    };
    let (stored, refusal) = (0..1010).map(|id| (id, put(token, id))).find(|(_, reply)| reply.status != 201).unwrap();
    assert!(stored >= 1000 && refusal.problem(429, "rate_limited").contains("new games for this player"));
    assert_eq!([put(token, 0).status, put(KEY, stored).status], [200, 201]);
}

#[test]
fn a_client_has_only_so_many_connections_unless_it_is_a_proxy_or_shows_the_key() {
    let flags = ["--rate-limit", "1000", "--client-connections", "3"];
    let ask = |server: &Server, token: &str| {
        let mut stream =
            server.begin(&format!("GET /healthz HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {token}\r\n\r\n"));
        let mut start = [0; 12];
        (stream.read_exact(&mut start).map_or(0, |()| str::from_utf8(&start[9..]).unwrap().parse().unwrap()), stream)
    };
    let server = Server::start(&flags);
    let keyed = [KEY; 7].map(|token| ask(&server, token));
    let held = ["none"; 3].map(|token| ask(&server, token));
    assert!(keyed.iter().chain(&held).all(|(status, _)| *status == 200));
    let (status, refused) = ask(&server, "none");
    assert!(status == 429 && until_closed(refused).contains("3 connections open"));
    // The refused connection may count for a moment yet, and then the last of these is cut in place of the next.
    let silent = eventually(|| {
        let silent = [(); 3].map(|()| server.begin(""));
        (ask(&server, "none").0 == 0).then_some(silent)
    });
    drop((held, silent));
    eventually(|| (ask(&server, "none").0 == 200).then_some(()));

    let proxied = Server::start(&[&flags[..], &["--trusted-proxy", "127.0.0.1"]].concat());
    assert!(["none"; 9].map(|token| ask(&proxied, token)).iter().all(|(status, _)| *status == 200));
}

#[test]
fn a_request_for_another_protocol_is_answered_and_told_that_its_connection_closes() {
    let server = Server::start(&[]);
    for (path, status) in [("/healthz", 200), ("/nowhere", 404)] {
        let upgrade = "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAEAAEAA";
        let answer =
            until_closed(server.begin(&format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n{upgrade}\r\n\r\n")));
        assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{answer}");
        assert!(answer.contains("connection: close\r\n"), "{answer}");
    }
}

#[test]
fn no_web_page_can_read_the_metrics() {
    let server = Server::start(&[]);
    let headers = [("origin", "https://example.com"), ("authorization", &format!("Bearer {KEY}"))];
    let allowed =
        |path| server.send(&format!("GET {path}"), &headers, b"").header("access-control-allow-origin").to_owned();
    assert_eq!(["/metrics", "/metrics/", "/%6detrics", "/v1/levels"].map(allowed), ["", "", "", "*"]);
}

#[test]
fn a_client_that_guesses_keys_is_slowed_and_learns_nothing_meanwhile() {
    let server = Server::start(&["--rate-limit", "100000", "--trusted-proxy", "127.0.0.1"]);
    let [token] = server.players(["a"]);
    let status = |client, key: &str, line| {
        server.send(line, &[("x-forwarded-for", client), ("authorization", &format!("Bearer {key}"))], b"").status
    };
    let guesses: Vec<_> = (0..200).map(|n| status("192.0.2.1", &format!("guess-{n}"), "GET /metrics")).collect();
    assert!(guesses[..30] == [401; 30] && guesses.contains(&429));
    // The lockout lasts a second, which may run out between any two requests.
    eventually(|| (["guess", KEY].map(|key| status("192.0.2.1", key, "GET /metrics")) == [429; 2]).then_some(()));
    let others = [
        ("192.0.2.2", KEY, "GET /metrics"),
        ("192.0.2.1", &token, "GET /v1/me"),
        ("192.0.2.1", "guess", "GET /v1/move"),
    ];
    assert_eq!(others.map(|(client, key, line)| status(client, key, line)), [200; 3]);
}

#[test]
fn a_retried_match_or_rematch_spends_no_quota() {
    let server = Server::start(&["--rate-limit", "100000"]);
    let [token, _] = server.players(["a", "b"]);
    let (old, _) = server.create_match(KEY, json!({"red": "a", "blue": "b", "moves": "4343434"}));
    let headers = [("authorization", &*format!("Bearer {token}")), ("idempotency-key", "k")];
    for line in ["POST /v1/matches".to_owned(), format!("POST {old}/rematch")] {
        assert!((0..1010).all(|_| server.send(&line, &headers, b"").status < 300), "{line}");
    }
}
