//! Who may do what: codes for a new device, bans, and the right to each route.

use serde_json::Value::Null;
use serde_json::json;

use crate::harness::{Server, at_once, text};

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
