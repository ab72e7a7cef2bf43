//! Who may do what: codes for a new device, bans, and the right to each route.

use serde_json::Value::Null;
use serde_json::{Value, json};

use crate::harness::{KEY, Server, at_once, text};

#[test]
fn a_code_works_once_however_it_is_typed_and_only_while_it_is_the_newest_and_fresh() {
    let server = Server::start(&[]);
    let [token] = server.players(["a"]);
    let make = || text(&server.ok(&token, "POST /v1/players/a/codes", Null)["code"]);
    let enter = |code: &str| server.post("/v1/sessions", json!({"code": code}));
    let (cancelled, code) = (make(), make());
    assert!(code.len() == 8 && !server.sql("SELECT hash FROM codes")[0].contains(&code));
    enter(&cancelled).problem(401, "unauthorized");
    let typed = format!(" {}-{} ", &code[..4], &code[4..]).to_lowercase().replace('0', "o").replace('1', "l");
    let sessions = Vec::from_iter(at_once(4, |_| enter(&typed)).into_iter().filter(|reply| reply.status != 401));
    assert_eq!(sessions.len(), 1);
    for holder in [&text(&sessions[0].json()["token"]), &token] {
        assert_eq!(server.ok(holder, "GET /v1/me", Null)["id"], "a");
    }

    let expired = make();
    server.sql("UPDATE codes SET expires_at = expires_at - 600000000");
    enter(&expired).problem(401, "unauthorized");
    let stolen = make();
    server.ok(&token, "POST /v1/players/a/token", Null);
    enter(&stolen).problem(401, "unauthorized");
}

#[test]
fn guessing_codes_is_limited_for_each_client_and_for_the_server() {
    let server = Server::start(&["--rate-limit", "1000", "--trusted-proxy", "127.0.0.1"]);
    let guess = |client: u32| {
        server.send("POST /v1/sessions?code=AAAAAAAA", &[("x-forwarded-for", &format!("192.0.2.{client}"))], b"")
    };
    assert!((0..20).all(|_| guess(0).status == 401));
    assert!(guess(0).problem(429, "rate_limited").contains("from this client"));
    let refused = (0..2000).map(|count| guess(1 + count % 200)).find(|reply| reply.status != 401).unwrap();
    assert!(refused.problem(429, "rate_limited").contains("on this server"));
}

#[test]
fn a_banned_player_is_hidden_from_others_until_the_ban_is_lifted() {
    let server = Server::start(&[]);
    let [token, _] = server.players(["rude", "b"]);
    server.create_match(KEY, json!({"red": "rude", "blue": "b", "moves": "4343434", "rated": true}));
    let (home, _) = server.create_match(KEY, json!({"red": "rude", "blue": "b"}));
    server.create_match(&token, json!({"open": true}));
    let paths = ["/v1/ratings".to_owned(), home.clone(), format!("{home}/board.svg"), "/v1/events?after=0".to_owned()];
    let shown =
        || paths.each_ref().map(|path| server.as_holder(KEY, &format!("GET {path}"), Null).text().contains("RUDE"));
    server.as_holder(&token, "PUT /v1/players/rude", json!({"banned": true})).problem(403, "forbidden");

    assert_eq!(server.ok(KEY, "PUT /v1/players/rude", json!({"banned": true}))["banned"], true);
    assert_eq!(shown(), [false; 4]);
    server.as_holder(KEY, &format!("PUT {home}/moves/1?play=4&player=rude"), Null).problem(403, "forbidden");
    server.as_holder(KEY, "POST /v1/matches?red=rude", Null).problem(403, "forbidden");
    assert_eq!(server.create_match(KEY, json!({"open": true, "player": "b"})).1["state"], "waiting");
    server.ok(KEY, "PUT /v1/players/rude", json!({"banned": false}));
    assert_eq!(shown(), [true; 4]);
}

/// The status that each route gives to a stranger, another player, the owner once banned, the owner and the operator.
/// `{me}` is the owner. `{new}` is a challenge to them, `{on}` a match with them to move, and `{over}` a finished one.
#[rustfmt::skip]
const RIGHTS: &[(&str, [u16; 5])] = &[
    ("POST /v1/players?name=N",                           [201, 201, 201, 201, 201]),
    ("POST /v1/sessions?code=WRONG",                      [401, 401, 401, 401, 401]),
    ("GET /v1/me",                                        [401, 200, 200, 200, 403]),
    ("GET /v1/players/{me}",                              [401, 403, 200, 200, 200]),
    ("PUT /v1/players/{me}?name=N",                       [401, 403, 403, 200, 200]),
    ("DELETE /v1/players/{me}",                           [401, 403, 204, 204, 204]),
    ("POST /v1/players/{me}/token",                       [401, 403, 403, 200, 200]),
    ("POST /v1/players/{me}/tokens",                      [401, 403, 403, 201, 201]),
    ("POST /v1/players/{me}/codes",                       [401, 403, 403, 201, 201]),
    ("GET /v1/players/{me}/export",                       [401, 403, 200, 200, 200]),
    ("GET /v1/players/{me}/games",                        [401, 403, 200, 200, 200]),
    ("DELETE /v1/players/{me}/games",                     [401, 403, 403, 204, 204]),
    ("PUT /v1/players/{me}/games/{1}?moves=4343434&side=blue&difficulty=easy", [401, 403, 403, 201, 201]),
    ("GET /v1/players/{me}/matches",                      [401, 403, 200, 200, 200]),
    ("GET /v1/leaderboard?player={me}",                   [401, 403, 200, 200, 200]),
    ("GET /v1/ratings?player={me}",                       [401, 403, 200, 200, 200]),
    ("GET /v1/ratings?group=chat",                        [401, 403, 403, 403, 200]),
    ("GET /v1/events",                                    [401, 200, 200, 200, 200]),
    ("GET /v1/events?group=chat",                         [401, 403, 403, 403, 200]),
    ("POST /v1/matches?player={me}",                      [401, 403, 403, 201, 201]),
    ("POST /v1/matches/{new}/join?player={me}",           [401, 403, 403, 200, 200]),
    ("POST /v1/matches/{new}/abort?player={me}",          [401, 403, 403, 200, 200]),
    ("PUT /v1/matches/{on}/moves/{1}?play=4&player={me}", [401, 403, 403, 200, 200]),
    ("POST /v1/matches/{on}/resign?player={me}",          [401, 403, 403, 200, 200]),
    ("POST /v1/matches/{over}/rematch?player={me}",       [401, 403, 403, 200, 200]),
    ("GET /v1/matches/{over}",                            [200; 5]),
    ("GET /v1/matches/{over}/events",                     [200; 5]),
    ("GET /v1/matches/{over}/board.txt",                  [200; 5]),
    ("GET /v1/matches/{over}/board.svg",                  [200; 5]),
    ("GET /v1/matches/{over}/board.png",                  [200; 5]),
    ("GET /v1/matches/{over}/replay.gif",                 [200; 5]),
];

#[test]
fn every_stateful_route_is_in_the_table_of_rights() {
    let shape = |line: &str| {
        line.split('?').next().unwrap().split('/').filter(|part| !part.starts_with('{')).collect::<String>()
    };
    let spec: Value = serde_json::from_str(include_str!("../../openapi/openapi.json")).unwrap();
    let operations = spec["paths"].as_object().unwrap().iter().flat_map(|(path, methods)| {
        let stateful = methods.as_object().unwrap().iter().filter(|(_, it)| it["responses"]["501"].is_object());
        stateful.map(move |(method, _)| shape(&format!("{} {path}", method.to_uppercase())))
    });
    let listed = std::collections::BTreeSet::from_iter(RIGHTS.iter().map(|(line, _)| shape(line)));
    assert_eq!(listed, operations.collect());
}

#[test]
fn each_caller_may_do_just_what_the_table_of_rights_says() {
    let server = Server::start(&[]);
    let [other, _] = server.players(["other", "rival"]);
    for (row, (line, expected)) in RIGHTS.iter().enumerate() {
        let statuses = [0, 1, 2, 3, 4].map(|column| {
            let me = format!("me-{row}-{column}");
            let [own] = server.players([&me]);
            let mut line = line.replace("{me}", &me).replace("{1}", "1");
            for (name, field, value) in
                [("{new}", "challenger", "rival"), ("{on}", "moves", ""), ("{over}", "moves", "4343434")]
            {
                if line.contains(name) {
                    line = line.replace(
                        name,
                        &text(&server.create_match(KEY, json!({"red": me, "blue": "rival", field: value})).1["id"]),
                    );
                }
            }
            server.ok(KEY, &format!("PUT /v1/players/{me}"), json!({"banned": column == 2}));
            server.as_holder(["unknown", &other, &own, &own, KEY][column], &line, Null).status
        });
        assert_eq!(&statuses, expected, "{line}");
    }
}
