//! The official clients are tried in `checks/`. These tests need nothing installed.

use serde_json::{Value, json};

use crate::harness::{Reply, Server, eventually};

const HEADERS: [(&str, &str); 2] =
    [("content-type", "application/json"), ("accept", "application/json, text/event-stream")];

fn message(tool: &str, arguments: Value) -> String {
    json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}})
        .to_string()
}

fn call(server: &Server, headers: &[(&str, &str)], tool: &str, arguments: Value) -> Reply {
    server.send("POST /mcp", &[&HEADERS, headers].concat(), message(tool, arguments).as_bytes())
}

#[test]
fn a_tool_gives_what_rest_gives_and_a_readable_board() {
    let server = Server::start(&[]);
    let result = call(&server, &[], "analyse", json!({"moves": "4455"})).json()["result"].take();
    assert_eq!(result["structuredContent"], server.get("/v1/analysis?moves=4455").json());
    assert!(result["content"][0]["text"].as_str().unwrap().contains(" .  .  .  R  R  .  ."));
}

#[test]
fn an_illegal_move_is_a_tool_error_that_lists_the_legal_columns() {
    let server = Server::start(&[]);
    let result = call(&server, &[], "make_move", json!({"moves": "444444", "play": "4"})).json()["result"].take();
    assert_eq!(result["isError"], true);
    assert!(result["content"][0]["text"].as_str().unwrap().ends_with("legal columns: 1, 2, 3, 5, 6, 7"));
    assert_eq!(call(&server, &[], "no_such_tool", json!({})).json()["error"]["code"], -32602);
}

#[test]
fn strange_origins_and_hosts_are_refused_in_json_rpc() {
    let server = Server::start(&["--allowed-host", "api.example.com", "--cors-origin", "https://app.example.com"]);
    for (header, status) in [
        (("origin", "http://localhost:6274"), 200),
        (("origin", "https://app.example.com"), 200),
        (("origin", "https://api.example.com"), 200),
        (("host", "api.example.com"), 200),
        (("origin", "https://other.example.com"), 403),
        (("host", "other.example.com"), 403),
    ] {
        let reply = call(&server, &[header], "referee", json!({}));
        assert_eq!((reply.status, &reply.json()["jsonrpc"]), (status, &json!("2.0")), "{header:?}");
    }
    assert_eq!(call(&server, &[], "referee", json!({"moves": " ".repeat(17_000)})).json()["error"]["code"], -32600);
}

#[test]
fn a_tool_counts_against_its_clients_share_until_the_client_leaves() {
    let server = Server::start(&["--max-time-ms", "600000", "--threads", "1", "--rate-limit", "1000"]);
    let body = message("analyse", json!({"size": "9x9", "time_ms": 600_000}));
    let headers: String = HEADERS.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    let search = server.begin(&format!(
        "POST /mcp HTTP/1.1\r\nhost: localhost\r\n{headers}content-length: {}\r\n\r\n{body}",
        body.len()
    ));
    eventually(|| (server.get("/v1/analysis").status == 503).then_some(()));
    drop(search);
    eventually(|| (server.get("/v1/analysis").status == 200).then_some(()));
}
