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
fn a_tool_takes_its_turn_on_the_processor_until_the_client_leaves() {
    let server = Server::start(&["--max-time-ms", "600000", "--threads", "1", "--rate-limit", "1000"]);
    let body = message("analyse", json!({"size": "9x9", "time_ms": 600_000}));
    let headers: String = HEADERS.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    let call =
        format!("POST /mcp HTTP/1.1\r\nhost: localhost\r\n{headers}content-length: {}\r\n\r\n{body}", body.len());
    let searches = [(); 2].map(|()| server.begin(&call));
    let waiting = || server.metric(r#"fourinarow_queue_depth{lane="long"}"#);
    eventually(|| (waiting() == 1.0).then_some(()));
    drop(searches);
    eventually(|| (waiting() == 0.0).then_some(()));
}

fn list(server: &Server) -> Reply {
    server.send("POST /mcp", &HEADERS, br#"{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}"#)
}

#[test]
fn the_list_is_short_and_every_tool_can_be_called_with_every_field_filled_in() {
    let server = Server::start(&[]);
    let listed = list(&server);
    assert!(listed.text().len() < 8_000 && !listed.text().contains("examples"), "{}", listed.text().len());
    let blank = |field: &Value| match field["type"].as_str().unwrap() {
        "string" => field["enum"].get(0).cloned().unwrap_or(json!("")),
        "array" => json!([]),
        "boolean" => json!(true),
        _ if field["description"].as_str().unwrap().contains("0 for all") => json!(0),
        _ => field.get("maximum").cloned().unwrap_or(json!(1000)),
    };
    for tool in listed.json()["result"]["tools"].as_array().unwrap() {
        assert!(tool["title"].is_string());
        for fill in [blank, |_: &Value| Value::Null] {
            let fields = tool["inputSchema"]["properties"].as_object().unwrap();
            let mut arguments: Value = fields.iter().map(|(name, field)| (name, fill(field))).collect();
            let (field, value) = if fields.contains_key("id") { ("id", "35") } else { ("moves", "4453") };
            arguments[field] = value.into();
            let result = call(&server, &[], tool["name"].as_str().unwrap(), arguments).json()["result"].take();
            assert!(result["isError"] != true && result["structuredContent"].is_object(), "{result}");
        }
    }
}

#[test]
fn only_the_chosen_tools_are_offered_and_a_board_can_be_a_picture() {
    let server = Server::start(&["--tools", "show_board,Referee"]);
    let tools = list(&server).json()["result"]["tools"].take();
    assert_eq!(
        tools.as_array().unwrap().iter().map(|tool| &tool["name"]).collect::<Vec<_>>(),
        ["referee", "show_board"]
    );
    assert_eq!(call(&server, &[], "analyse", json!({})).json()["error"]["code"], -32602);
    let image =
        call(&server, &[], "show_board", json!({"moves": "4", "style": "png"})).json()["result"]["content"][2].take();
    assert!(image["mimeType"] == "image/png" && image["data"].as_str().unwrap().starts_with("iVBORw0KGgo"), "{image}");
}

#[test]
fn a_strength_overrides_the_difficulty_unless_it_is_0() {
    let server = Server::start(&[]);
    let search = |strength| {
        let reply = call(&server, &[], "make_move", json!({"difficulty": "easy", "strength": strength})).json();
        ["difficulty", "strength"].map(|field| reply["result"]["structuredContent"]["search"][field].clone())
    };
    assert_eq!(json!([search(37), search(0)]), json!([[null, 37], ["easy", null]]));
}

#[test]
fn a_puzzle_is_picked_tried_and_given_up() {
    let server = Server::start(&[]);
    let data = |tool, arguments| call(&server, &[], tool, arguments).json()["result"]["structuredContent"].take();
    for (arguments, route) in [
        (json!({"id": 9, "date": "2027-01-31"}), "9"),
        (json!({"id": "", "date": "2027-01-31", "win_in": "3"}), "35"),
        (json!({"win_in": "3", "seed": 1, "date": null}), "random?win_in=3&seed=1"),
    ] {
        assert_eq!(data("puzzle", arguments), server.get(&format!("/v1/puzzles/{route}")).json());
    }
    assert!(data("puzzle", json!({"date": "Today"}))["id"].is_string());
    assert_eq!(
        data("try_puzzle", json!({"id": "9", "columns": "a"})),
        server.get("/v1/puzzles/9/attempt?columns=1").json()
    );
    assert_eq!(data("try_puzzle", json!({"id": "9", "columns": "solution"}))["result"], "solved");
    assert_eq!(call(&server, &[], "try_puzzle", json!({"columns": "4"})).json()["result"]["isError"], true);
}

#[test]
fn any_page_may_call_only_if_the_operator_says_so() {
    let status = |flags: &[&str]| {
        call(&Server::start(flags), &[("origin", "https://other.example.com")], "referee", json!({})).status
    };
    assert_eq!([status(&[]), status(&["--cors-origin", "*"])], [403, 200]);
}

fn result(server: &Server, tool: &str, arguments: Value) -> Value {
    call(server, &[], tool, arguments).json()["result"].take()
}

#[test]
fn a_game_can_be_played_from_each_results_next_call_and_keeps_its_level() {
    let server = Server::start(&[]);
    let mut arguments = json!({"difficulty": "easy", "size": "6x5", "play": "3"});
    for ply in [2, 4, 6] {
        let reply = result(&server, "make_move", arguments)["structuredContent"].take();
        assert_eq!(json!([reply["search"]["difficulty"], reply["game"]["size"]]), json!(["easy", "6x5"]));
        assert_eq!(reply["drawing"].as_str().unwrap().matches(['🔴', '🔵']).count(), ply, "{reply}");
        arguments = reply["next_call"]["arguments"].clone();
        arguments["play"] = ply.into();
    }
    arguments["play"] = "".into();
    assert!(
        result(&server, "make_move", arguments)["content"][0]["text"].as_str().unwrap().contains("who is the user")
    );
    assert!(result(&server, "show_board", json!({"moves": "4"}))["structuredContent"]["drawing"].is_string());
}

#[test]
fn a_review_leads_with_its_lessons_or_with_the_one_move_asked_for() {
    let server = Server::start(&[]);
    let said = |arguments| result(&server, "review", arguments)["content"][0]["text"].as_str().unwrap().to_owned();
    assert!(said(json!({"moves": "14255637", "time_ms": 10_000})).starts_with("The game turned at ply 5."));
    assert!(said(json!({"moves": "7333644251", "ply": 7})).starts_with("Ply 7: red played column 4"));
    assert!(said(json!({"moves": "44", "side": "red"})).contains("did you mean `you`?"));
}
