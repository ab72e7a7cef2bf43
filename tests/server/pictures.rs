use fourinarow::{Engine, json};
use serde_json::json;

use crate::harness::Server;

#[test]
fn pictures_have_their_type_and_may_be_cached() {
    let server = Server::start(&[]);
    for (path, kind, start) in [
        ("board.png", "image/png", &b"\x89PNG"[..]),
        ("board.svg", "image/svg+xml", b"<svg"),
        ("replay.gif", "image/gif", b"GIF89a"),
        ("board.txt", "text/plain; charset=utf-8", "⚫".as_bytes()),
    ] {
        let reply = server.get(&format!("/v1/{path}?moves=4453&theme=Dark&fbclid=x"));
        assert_eq!((reply.header("content-type"), reply.header("cache-control")), (kind, "public, max-age=86400"));
        assert!(reply.bytes.starts_with(start));
    }
    server.get("/v1/board.png?cell_px=4000").problem(422, "invalid_value");
    server.get("/v1/board.txt?red=a%0Ab").problem(422, "invalid_value");
    assert_eq!(server.get("/v1/move").header("cache-control"), "no-store");
}

#[test]
fn each_field_for_coaching_changes_each_picture() {
    let server = Server::start(&[]);
    for path in ["board.png", "board.svg", "replay.gif"] {
        let mut seen = Vec::new();
        for field in ["", "mark=d3", "mark=d4", "line=3", "line=32", "red_color=fc0", "blue_color=fc0"] {
            let reply = server.get(&format!("/v1/{path}?moves=4455&cell_px=16&{field}"));
            assert!(reply.status == 200 && !seen.contains(&reply.bytes), "{path} {field}");
            seen.push(reply.bytes);
        }
    }
    let frames = |query: &str| {
        let file = server.get(&format!("/v1/replay.gif?cell_px=16&{query}")).bytes;
        gif::Decoder::new(&file[..]).unwrap().into_iter().count()
    };
    let queries =
        ["moves=4455", "moves=4455&from_ply=3", "moves=4455&from_ply=4", "board=..../..../..../RB..&from_ply=1"];
    assert_eq!(queries.map(frames), [5, 2, 1, 2]);
    let text = server.get("/v1/board.txt?moves=44&first=blue&red_name=Ann&blue_name=%3C@1%3E&mark=c1&line=5").text();
    assert!(text.ends_with("Ann played column 4. <@1> to move. Marked: column 3 row 1. Continuation: 5.\n"), "{text}");
}

#[test]
fn cells_and_lines_are_read_in_their_usual_spellings() {
    let server = Server::start(&[]);
    let target = "/v1/board.svg?moves=4455&mark=b1,f1&line=326&red_color=%23FFCC00";
    let clean = server.get(target).text();
    assert_eq!(json::call(&Engine::new(), target, b"").body, clean.as_bytes());
    let objects = json!([{"column": 2, "row": 1}, {"column": 6.0, "row": 1}]);
    for (mark, line) in [
        (json!("F1 B1 f1"), json!("3, 2, 6")),
        (json!("b1f1"), json!(326)),
        (json!(" b1; ｆ１,"), json!("cbf")),
        (json!("['b1', 'f1']"), json!("c1 b1 f1")),
        (json!(["b1", "f1"]), json!([3, 2, "6"])),
        (json!(objects.to_string()), json!("[3,2,6]")),
        (objects, json!("1. c1 b1 2. f1")),
    ] {
        let body = json!({"moves": "4455", "mark": mark, "line": line, "red_color": "fc0", "blue_color": ""});
        assert_eq!(server.post("/v1/board.svg", body.clone()).text(), clean, "{body}");
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_by_name() {
    let server = Server::start(&[]);
    for (query, code, words) in [
        ("board.png?mark=d3,h1", "invalid_value", r#"`mark` "h1" is not a cell of 7x6"#),
        ("board.svg?mark=d10&size=5x4", "invalid_value", "from a1 at the bottom left to e4"),
        ("board.txt?mark=4,3", "invalid_value", r#""4" is not a cell"#),
        ("replay.gif?mark=d0", "invalid_value", r#""d0" is not a cell"#),
        ("board.png?moves=4444&line=444", "column_full", "the line begins with move 5 of the game, and move 7 is"),
        ("board.svg?board=..../..../..../RB..&line=5", "column_out_of_range", "the line begins with move 3"),
        ("replay.gif?moves=434343&line=44", "game_over", "red won with move 7"),
        ("board.txt?line=d2", "invalid_moves", "lands in row 1"),
        ("board.svg?blue_color=%22/%3E", "invalid_value", "`blue_color`"),
        ("replay.gif?moves=44&from_ply=3", "invalid_value", "`from_ply` must be from 0 to 2"),
        ("board.txt?red_name=a%0Ab", "invalid_value", "`red_name` must not hold control characters"),
    ] {
        let detail = server.get(&format!("/v1/{query}")).problem(422, code);
        assert!(detail.contains(words), "{query}: {detail}");
    }
    for body in [json!({"mark": [[4, 3]]}), json!({"mark": [{"column": 0, "row": 1}]}), json!({"line": 4.5})] {
        assert!(server.post("/v1/board.svg", body).problem(400, "invalid_request").contains("wrong type"));
    }
}

#[test]
fn a_picture_of_a_match_has_the_names_as_text_and_the_true_ending() {
    use crate::harness::KEY;
    let server = Server::start(&[]);
    for (id, name) in [("a", "<script>&"), ("b", "李小龙 🐉 علي")] {
        server.ok(KEY, &format!("PUT /v1/players/{id}"), serde_json::json!({"name": name}));
    }
    let (home, _) = server.create_match(KEY, serde_json::json!({"red": "a", "blue": "b", "moves": "44"}));
    server.ok(KEY, &format!("POST {home}/resign?player=a"), serde_json::Value::Null);
    let [text, svg, png, gif] =
        ["board.txt", "board.svg", "board.png", "replay.gif"].map(|it| server.get(&format!("{home}/{it}")));
    assert!(text.text().contains("<script>& resigned") && !text.text().contains("to move"), "{}", text.text());
    assert!(svg.text().contains("李小龙") && svg.text().contains("&lt;script") && !svg.text().contains("<script"));
    assert!(png.bytes.starts_with(b"\x89PNG") && gif.bytes.starts_with(b"GIF89a"));
    assert_eq!(png.header("cache-control"), "no-store");
}
