use serde_json::json;

use crate::harness::Server;

#[test]
fn a_daily_puzzle_is_solved_by_its_solution_and_by_no_other_first_move() {
    let server = Server::start(&[]);
    let puzzle = server.get("/v1/puzzles/daily?date=2026-12-29").json();
    assert_eq!(json!([puzzle["id"], puzzle["win_in"]]), json!(["2", 3]));
    assert_eq!(server.get("/v1/puzzles/2").json(), puzzle);
    let line = server.get("/v1/puzzles/2/solution").json()["line"].as_str().unwrap().to_owned();
    let own: Vec<_> = line.chars().step_by(2).map(|digit| digit.to_digit(10).unwrap()).collect();
    let attempt = |columns: &[u32]| server.post("/v1/puzzles/2/attempt", json!({"columns": columns}));

    let begun = attempt(&own[..1]).json();
    assert_eq!(begun["result"], "continue");
    assert_eq!(begun["game"]["moves"], format!("{}{}", puzzle["game"]["moves"].as_str().unwrap(), &line[..2]));
    let solved = attempt(&own).json();
    assert_eq!(json!([solved["result"], solved["game"]["winner"]]), json!(["solved", puzzle["game"]["turn"]]));
    let other = puzzle["game"]["legal_columns"].as_array().unwrap().iter().find(|&column| column != own[0]).unwrap();
    assert_eq!(attempt(&[other.as_u64().unwrap() as u32]).json()["result"], "wrong");
    attempt(&[44]).problem(422, "column_out_of_range");
}

#[test]
fn puzzles_are_picked_by_the_day_or_a_seed_and_a_bad_pick_says_why() {
    let server = Server::start(&[]);
    assert!(server.get("/v1/puzzles/daily").json()["id"].is_string());
    let pick = || server.get("/v1/puzzles/random?seed=7&win_in=6&theme=Odd+Threat").json();
    assert_eq!((pick(), &pick()["win_in"], &pick()["themes"]), (pick(), &json!(6), &json!(["odd_threat"])));
    for (target, status, code, cause) in [
        ("daily?date=2027-02-30", 422, "invalid_value", "not a date"),
        ("random?win_in=9", 422, "invalid_value", "2 to 8"),
        ("random?theme=fork", 422, "invalid_value", "double_threat"),
        ("random?win_in=2&theme=forcing_moves", 404, "not_found", "leave one out"),
        ("0/solution", 404, "not_found", "no puzzle"),
    ] {
        assert!(server.get(&format!("/v1/puzzles/{target}")).problem(status, code).contains(cause), "{target}");
    }
}
