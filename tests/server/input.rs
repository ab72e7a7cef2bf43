use serde_json::{Value, json};

use crate::harness::{KEY, Server};

#[test]
fn every_json_form_of_a_position_gives_the_same_board() {
    let server = Server::start(&[]);
    let board = server.get("/v1/game?moves=4453").json()["board"].take();
    let rows = board.as_array().unwrap().iter().map(|row| row.as_str().unwrap());
    let cells =
        |cell: fn(char) -> Value| rows.clone().map(|row| row.chars().map(cell).collect()).collect::<Vec<Vec<_>>>();
    let (numbers, sparse) =
        (cells(|cell| ".RB".find(cell).into()), cells(|cell| (cell != '.').then(|| cell.to_string()).into()));
    for request in [
        json!({"moves": [4, "4", 5.0, "c"]}),
        json!({"moves": 4453, "board": null, "size": " 7×6"}),
        json!({"moves": "445", "play": 3}),
        json!({"moves": "4453", "board": [], "size": "", "first": "", "turn": "", "symbols": [], "layout": "", "play": null}),
        json!({"board": board, "moves": ""}),
        json!({"board": cells(|cell| [0, 1, -1][".RB".find(cell).unwrap()].into())}),
        json!({"board": cells(|cell| "RB".find(cell).into()), "symbols": ["", 0, 1], "turn": 0}),
        json!({"board": [[], [], [2], [1, 2], [1], [], []], "layout": "columns_up"}),
        json!({"board": ["", "", "B", "RB", "R", "", ""], "layout": "columns_up"}),
        json!({"board": numbers}),
        json!({"board": cells(|cell| json!([u8::from(cell == 'R'), u8::from(cell == 'B')]))}),
        json!({"board": [cells(|cell| (cell == 'R').into()), cells(|cell| (cell == 'B').into())]}),
        json!({"board": numbers.concat()}),
        json!({"board": sparse}),
        json!({"board": json!(numbers).to_string()}),
    ] {
        let game = server.post("/v1/game", request.clone()).json();
        assert_eq!(
            (&game["board"], game.get("moves_inferred").is_some()),
            (&board, request["moves"].is_null() || request["moves"] == ""),
            "{request}"
        );
    }
}

#[test]
fn planes_are_read_whichever_player_comes_first() {
    let server = Server::start(&[]);
    let plane = |bottom: [u8; 4]| [[0; 4], [0; 4], [0; 4], bottom];
    let (began, other) = (plane([0, 1, 1, 0]), plane([1, 0, 0, 0]));
    for planes in [[began, other], [other, began]] {
        assert_eq!(server.post("/v1/game", json!({"board": planes})).json()["board"][3], "BRR.");
    }
    assert!(
        server.post("/v1/game", json!({"board": [began, began]})).problem(422, "invalid_board").contains("overlap")
    );
}

#[test]
fn a_request_reads_the_same_however_it_is_sent() {
    let (server, body) =
        (Server::start(&[]), r#"{"moves": "4453", "difficulty": " HARD", "seed": "7", "depth": null}"#);
    let utf16: Vec<_> = format!("\u{feff}{body}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = server.get("/v1/move?moves=4+4+5+3&difficulty=hard&seed=7&depth=&_=1&utm_source=x").json();
    for reply in [
        server.send("POST /v1/move", &[("content-type", "application/x-www-form-urlencoded")], body.as_bytes()),
        server.send("POST /v1/move/", &[], format!("\u{feff}{body}\r\n").as_bytes()),
        server.send("POST /v1/move", &[], &utf16),
        server.send("POST /v1/move?difficulty=hard&seed=7", &[], br#"{"moves": "4453"}"#),
    ] {
        let reply = reply.json();
        assert_eq!((&reply["game"], &reply["search"]["nodes"]), (&expected["game"], &expected["search"]["nodes"]));
    }
}

#[test]
fn each_bad_request_gets_its_code_and_a_detail_that_names_the_cause() {
    let server = Server::start(&[]);
    for (body, status, code, words) in [
        (r#"{"moves": "44"#, 400, "invalid_request", "not a JSON object"),
        ("[]", 400, "invalid_request", "not a JSON object"),
        (r#"{"dificulty": "hard"}"#, 400, "invalid_request", "did you mean `difficulty`"),
        (r#"{"level": "hard"}"#, 400, "invalid_request", "did you mean `difficulty`"),
        (r#"{"xyzzy": 1}"#, 400, "invalid_request", ": the fields are moves"),
        (r#"{"board": ["     ", "RBRB ", "RBRB ", "BRBR ", "BRBR "]}"#, 422, "invalid_board", "a space is no cell"),
        (r#"{"board": "....,....,....,....,.RB.", "size": "5x4"}"#, 422, "invalid_board", "the grid is 4x5"),
        (r#"{"board": "0123/..../..../..../....", "play": 1}"#, 422, "invalid_board", "counts from 1"),
        (r#"{"moves": "4,1 4,2 5,1"}"#, 422, "invalid_moves", "pairs"),
        (r#"{"seed": 1, "seed": 2}"#, 400, "invalid_request", "more than once"),
        (r#"{"board": [null, "....", "....", "....", "...."]}"#, 400, "invalid_request", "`board` has the wrong type"),
        (r#"{"moves": true}"#, 400, "invalid_request", "`moves` has the wrong type"),
        (r#"{"depth": 1.5}"#, 400, "invalid_request", "whole number"),
        (r#"{"moves": "4", "board": ["...."]}"#, 400, "invalid_request", "exclude each other"),
        (r#"{"depth": 2, "difficulty": "easy"}"#, 400, "invalid_request", "exclude each other"),
        (r#"{"evaluation": "wins_only"}"#, 400, "invalid_request", "only with `depth`"),
        (r#"{"moves": "40"}"#, 422, "column_out_of_range", "columns start at 1"),
        (r#"{"moves": [4, 12]}"#, 422, "column_out_of_range", "move 2"),
        (r#"{"moves": 12345671234567123}"#, 422, "invalid_moves", "send a string"),
        (r#"{"play": ""}"#, 422, "invalid_moves", "empty"),
        (r#"{"moves": "43434341"}"#, 422, "game_over", "red won"),
        (r#"{"board": "..../..../R.../B..."}"#, 422, "invalid_board", "unreachable"),
        (r#"{"board": [[0,0,0,0],[0,0,0,0],[0,0,0,0],[1,-2,0,0]]}"#, 422, "invalid_board", r#""-2" is not a cell"#),
        (r#"{"size": "3x3"}"#, 422, "invalid_size", "from 4 to 9"),
        (r#"{"difficulty": "harf"}"#, 422, "unknown_difficulty", "the nearest is hard"),
        (r#"{"depth": 43}"#, 422, "invalid_value", "from 1 to 42"),
        (r#"{"seed": 4294967296}"#, 422, "invalid_value", "`seed`"),
        (r#"{"time_ms": 0}"#, 422, "invalid_value", "at least 1"),
        (r#"{"time_ms": 1e300}"#, 422, "invalid_value", "at most 10000"),
    ] {
        let detail = server.send("POST /v1/move", &[], body.as_bytes()).problem(status, code);
        assert!(detail.contains(words), "{body}: {detail}");
    }
    ["/solve?4453", "/v1/move?moves=44&hard"]
        .iter()
        .for_each(|path| _ = server.get(path).problem(400, "invalid_request"));
    let full = server.get("/v1/move?moves=444444&play=4").json();
    assert_eq!(
        json!([full["code"], full["ply"], full["legal_columns"]]),
        json!(["column_full", 7, [1, 2, 3, 5, 6, 7]])
    );
}

#[test]
fn the_frameworks_own_errors_are_problems_too() {
    let server = Server::start(&["--cors-origin", "https://App.example.com/"]);
    server.get("/v1/nothing").problem(404, "not_found");
    let wrong_method = server.send("DELETE /v1/move", &[], b"");
    wrong_method.problem(405, "method_not_allowed");
    assert_eq!(wrong_method.header("allow"), "POST, GET, HEAD");
    let preflight =
        |origin| server.send("OPTIONS /v1/move", &[("origin", origin), ("access-control-request-method", "POST")], b"");
    preflight("https://other.example.com").problem(400, "invalid_request");
    assert_eq!(preflight("https://app.example.com").header("access-control-allow-origin"), "https://app.example.com");
}

#[test]
fn any_page_may_call_and_read_errors_but_never_with_credentials() {
    let server = Server::start(&[]);
    let asking = [
        ("origin", "https://a.example"),
        ("access-control-request-method", "PUT"),
        ("access-control-request-headers", "authorization"),
    ];
    let (preflight, refusal) =
        (server.send("OPTIONS /v1/players/a", &asking, b""), server.send("GET /v1/move?moves=0", &asking[..1], b""));
    assert_eq!((preflight.status, preflight.header("access-control-allow-headers")), (200, "authorization"));
    for reply in [preflight, refusal] {
        assert_eq!(
            (reply.header("access-control-allow-origin"), reply.header("access-control-allow-credentials")),
            ("*", "")
        );
    }
}

#[test]
fn the_log_is_json_on_request_and_carries_the_request_id() {
    let server = Server::start(&["--log-format", "json"]);
    assert_ne!(
        server.send("GET /healthz", &[("x-request-id", "not \"plain\"")], b"").header("x-request-id"),
        "not \"plain\""
    );
    assert_eq!(
        server.send("GET /v1/game?moves=0", &[("x-request-id", "mine-1")], b"").header("x-request-id"),
        "mine-1"
    );
    let lines: Vec<Value> = server.log_with("mine-1").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let line = lines.iter().find(|line| line["request_id"] == "mine-1").unwrap();
    assert_eq!(json!([line["route"], line["status"], line["code"]]), json!(["/v1/game", 422, "column_out_of_range"]));
}

#[test]
fn every_grid_that_the_server_writes_reads_back() {
    let server = Server::start(&[]);
    for position in
        ["moves=", "moves=4", "moves=4453&first=blue", "moves=4343434", "moves=1122334&size=4x9", "moves=9&size=9x4"]
    {
        let game = server.get(&format!("/v1/game?{position}")).json();
        for (look, symbols) in [
            ("style=emoji", json!([])),
            ("theme=dark", json!([])),
            ("style=ascii", json!([])),
            ("empty=:no:&red=:a:&blue=:ab:&winning=:star:", json!([":no:", ":a:", ":ab:", ":star:"])),
            ("style=ascii&empty=-&red=%23&blue=@", json!(["-", "#", "@"])),
        ] {
            let text = server.get(&format!("/v1/board.txt?{position}&{look}")).text();
            let read = server.post("/v1/game", json!({"board": text, "symbols": symbols})).json();
            assert_eq!((&read["board"], &read["turn"]), (&game["board"], &game["turn"]), "{text}{read}");
        }
    }
}

#[test]
fn every_colour_follows_who_moved_first() {
    let server = Server::start(&[]);
    let moved = server.get("/v1/move?moves=434343&first=blue").json();
    assert_eq!(
        json!([moved["game"]["winner"], moved["game"]["first"], moved["game"]["board"][5]]),
        json!(["blue", "blue", "..RB..."])
    );
    assert_eq!(server.get("/v1/review?moves=4&first=blue").json()["plies"][0]["side"], "blue");
    assert!(
        server.get("/v1/analysis?moves=43434&first=blue").json()["hint"]["text"]
            .as_str()
            .unwrap()
            .contains("Blue has three")
    );
    assert!(server.get("/v1/game?moves=43434341&first=blue").problem(422, "game_over").contains("blue won"));

    server.as_holder(KEY, "PUT /v1/players/a", json!({"name": "A"}));
    let game = json!({"moves": "4343434", "difficulty": "easy", "side": "blue", "first": "blue"});
    server.as_holder(KEY, "PUT /v1/players/a/games/1", game);
    let stored = &server.as_holder(KEY, "GET /v1/players/a/games", Value::Null).json()["games"][0];
    assert_eq!(
        json!([stored["outcome"], stored["first"], stored["unverified_ply"].as_u64().unwrap() % 2]),
        json!(["win", "blue", 0])
    );
}

#[test]
fn a_get_is_never_answered_from_its_body() {
    let server = Server::start(&[]);
    let refusal = server.send("GET /v1/board.txt", &[], br#"{"moves": "1"}"#);
    assert!(refusal.problem(400, "invalid_request").contains("use POST"));
    assert_eq!(refusal.header("cache-control"), "no-store");
    assert_eq!(server.send("GET /v1/board.txt?moves=4", &[], b"{}").text(), server.get("/v1/board.txt?moves=4").text());
}
