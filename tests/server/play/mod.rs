mod puzzles;

use serde_json::json;

use crate::harness::Server;

#[test]
fn the_game_object_is_the_documented_one() {
    let cells = [1, 2, 3, 4].map(|row| json!({"column": 4, "row": row}));
    let expected = json!({
        "size": "7x6", "moves": "4343434", "status": "won", "winner": "red", "winning_cells": cells,
        "last_move": {"column": 4, "row": 4, "side": "red"}, "legal_columns": [],
        "board": [".......", ".......", "...R...", "..BR...", "..BR...", "..BR..."],
    });
    let server = Server::start(&[]);
    assert_eq!(server.get("/v1/game?moves=434343&play=d").json(), expected);
    assert_eq!(server.post("/v1/move", json!({"moves": "434343", "play": 4})).json(), json!({"game": expected}));
}

#[test]
fn a_seed_fixes_the_move_and_the_reply_says_how_it_was_found() {
    let server = Server::start(&[]);
    let first = server.post("/v1/move", json!({"moves": "4453"})).json();
    let search = &first["search"];
    assert_eq!(
        [&search["difficulty"], &search["depth"], &search["cut_short"]],
        [&json!("medium"), &json!(6), &json!(false)]
    );
    let again = server.get(&format!("/v1/move?moves=4453&seed={}", search["seed"])).json();
    assert_eq!((&again["game"], &again["search"]["nodes"]), (&first["game"], &search["nodes"]));
    assert_eq!(first["game"]["moves"], format!("4453{}", first["column"]));
    assert!(server.get("/v1/move?depth=3&evaluation=wins_only&size=9x9").json()["search"].get("difficulty").is_none());
}

#[test]
fn a_strength_takes_the_place_of_a_level() {
    let server = Server::start(&[]);
    let search = server.get("/v1/move?moves=4453&strength=37").json()["search"].take();
    assert!(search["strength"] == 37 && search.get("difficulty").is_none(), "{search}");
    for number in [0, 101, 293, -1] {
        assert!(
            server.post("/v1/move", json!({"strength": number})).problem(422, "invalid_value").contains("1 to 100")
        );
    }
    for other in ["difficulty=easy", "depth=3", "evaluation=wins_only"] {
        server.get(&format!("/v1/move?strength=5&{other}")).problem(400, "invalid_request");
    }
    let levels = server.get("/v1/levels").json();
    assert!(levels["levels"].as_array().unwrap().iter().map(|it| it["strength"].as_u64().unwrap()).is_sorted());
}

#[test]
fn the_levels_are_listed_weakest_first_and_perfect_beats_hard() {
    let server = Server::start(&[]);
    let levels = server.get("/v1/levels").json();
    let names: Vec<_> =
        levels["levels"].as_array().unwrap().iter().map(|level| level["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["beginner", "easy", "medium", "hard", "expert", "perfect"]);
    assert_eq!(server.play(["perfect", "hard"], 1)["winner"], "red");
}

#[test]
fn the_empty_board_is_analysed_exactly() {
    let server = Server::start(&[]);
    let analysis = server.get("/v1/analysis").json();
    let summary = ["exact", "outcome", "score", "plies_to_end", "best_columns"].map(|field| analysis[field].clone());
    assert_eq!(json!(summary), json!([true, "win", 1, 41, [4]]));
    assert_eq!(
        analysis["columns"][0],
        json!({"column": 1, "exact": true, "outcome": "loss", "score": -2, "plies_to_end": 40})
    );
    assert_eq!(server.get("/solve?pos=").json(), json!({"pos": "", "score": [-2, -1, 0, 1, 0, -1, -2]}));
    assert_eq!(server.get("/solve?pos=444444").json()["score"][3], 100);
}

#[test]
fn analysis_lists_threats_and_estimates_what_it_cannot_prove() {
    let server = Server::start(&[]);
    let analysis = server.get("/v1/analysis?moves=11223").json();
    let threat = json!({"side": "red", "column": 4, "row": 1, "parity": "odd", "playable": true, "stacked": false});
    assert_eq!((&analysis["threats"], &analysis["hint"]["reason"]), (&json!([threat]), &json!("block")));
    let column = &server.get("/v1/analysis?size=9x9&time_ms=100").json()["columns"][0];
    assert!(column["exact"] == false && column["estimate"].is_f64() && column.get("score").is_none(), "{column}");
    let over = server.get("/v1/analysis?moves=4343434").json();
    assert!(over["outcome"] == "loss" && over["columns"] == json!([]) && over.get("hint").is_none(), "{over}");
}

#[test]
fn solve_is_exact_or_refuses() {
    // The book has this position, but none of those that follow it.
    Server::start(&["--max-time-ms", "1"]).get("/solve?pos=711771172626").problem(422, "not_solved");
}

#[test]
fn a_review_grades_each_ply_and_sums_up() {
    let review = Server::start(&[]).get("/v1/review?moves=14").json();
    let first = json!({
        "ply": 1, "side": "red", "column": 1, "grade": "blunder", "exact": true, "best_columns": [4],
        "outcome_before": "win", "outcome_after": "loss", "reason": "missed_forced_win",
        "text": "With perfect play, red could have won within 21 moves. The best move was column 4.",
        "args": {"moves": 21, "better": [4], "side": "red", "opponent": "blue"},
        "cells": [{"column": 4, "row": 1}], "points": [],
    });
    assert_eq!(review["plies"][0], first);
    assert_eq!(
        json!([
            review["summary"]["red"]["blunder"],
            review["summary"]["blue"]["best"],
            review["summary"]["decided_at_ply"]
        ]),
        json!([1, 1, 1])
    );
}

#[test]
fn lines_come_when_they_are_asked_for() {
    let server = Server::start(&[]);
    let analysis = server.get("/v1/analysis?moves=4455&lines=true").json();
    assert_eq!(analysis["columns"][2]["line"], "326");
    assert_eq!(analysis["hint"]["cells"], json!([{"column": 2, "row": 1}, {"column": 6, "row": 1}]));
    let plies = server.get("/v1/review?moves=4455&size=7x4&lines=true&time_ms=10000").json()["plies"].take();
    assert_eq!(plies[3]["refutation"], "326");
    for ply in plies.as_array().unwrap() {
        assert_eq!(ply["best_line"].is_string(), ply["grade"] != "best", "{ply}");
    }
}

#[test]
fn a_problem_has_a_message_in_the_requests_language_and_the_operator_can_add_one() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("nl.ftl"), "problem-column-full = Die kolom is vol.").unwrap();
    let server = Server::start(&["--languages", folder.path().to_str().unwrap()]);
    let said = |problem: serde_json::Value| json!([problem["lang"], problem["message"]]);
    let full = |lang| said(server.post("/v1/game", json!({"moves": "444444", "play": 4, "lang": lang})).json());
    assert_eq!(full("xx"), json!(["en", "That column is full. Choose column 1, 2, 3, 5, 6 or 7."]));
    assert_eq!(full("nl-BE"), json!(["nl", "Die kolom is vol."]));
    assert_eq!(said(server.get("/v1/me?lang=de").json())[0], "de");
    assert_eq!(said(server.get("/v1/game?mvoes=4").json()), json!([null, null]));
}
