use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::{KEY, Server, each, text};

/// Some different games that red really won against `easy`.
pub(crate) fn wins<const N: usize>(server: &Server) -> [String; N] {
    let mut seen = std::collections::BTreeSet::new();
    let games = (0..).map(|seed| server.play(["hard", "easy"], seed)).filter(|game| game["winner"] == "red");
    let mut moves =
        games.map(|game| text(&game["moves"])).filter(|moves| seen.insert(mirrored(moves).min(moves.clone())));
    std::array::from_fn(|_| moves.next().unwrap())
}

fn mirrored(moves: &str) -> String {
    moves.bytes().map(|digit| char::from(b'1' + b'7' - digit)).collect()
}

pub(crate) fn store_win(server: &Server, player: &str, id: usize, moves: &str, group: &str) -> Value {
    let game = json!({"moves": moves, "difficulty": "easy", "side": "red", "group": group});
    server.ok(KEY, &format!("PUT /v1/players/{player}/games/{id}"), game)
}

/// Each entry's rank, id and wins.
fn leaders(server: &Server, query: &str) -> Vec<String> {
    let board = server.read(&format!("/v1/leaderboard?difficulty=easy&{query}"));
    board["entries"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {} {}", it["rank"], text(&it["id"]), it["wins"]))
        .collect()
}

#[test]
fn the_leaderboard_counts_distinct_verified_wins_of_listed_players() {
    let server = Server::start(&[]);
    server.players(["x:a", "x_b", "Y", "forger"]);
    let [one, two, three] = wins(&server);
    let games = [
        ("x:a", &*one),
        ("x:a", &one),
        ("x:a", &mirrored(&one)),
        ("x_b", &one),
        ("x_b", &two),
        ("Y", &one),
        ("forger", "4747474"),
    ];
    let stored = Value::from_iter(
        games.iter().enumerate().map(|(id, (player, moves))| store_win(&server, player, id, moves, "")),
    );
    assert_eq!(each(&stored, "/verified"), json!([true, true, true, true, true, true, false]));
    assert_eq!(leaders(&server, ""), ["1 x_b 2", "2 Y 1", "2 x:a 1"]);
    assert_eq!([leaders(&server, "limit=1"), leaders(&server, "id_prefix=x_")], [["1 x_b 2"]; 2]);
    for (listed, first) in [(false, "1 Y 1"), (true, "1 x_b 3")] {
        server.ok(KEY, "PUT /v1/players/x_b", json!({"listed": listed}));
        store_win(&server, "x_b", 9, &three, "");
        assert_eq!(leaders(&server, "limit=1"), [first]);
    }
}

#[test]
fn a_win_counts_once_overall_and_once_in_each_group_and_a_recount_agrees() {
    let server = Server::start(&[]);
    server.players(["a", "b"]);
    let [one, two] = wins(&server);
    let games = [("a", &one, "x"), ("a", &mirrored(&one), "x"), ("a", &one, "y"), ("a", &two, "y"), ("b", &one, "y")];
    games.iter().enumerate().for_each(|(id, (player, moves, group))| _ = store_win(&server, player, id, moves, group));
    let boards = |server: &Server| ["", "group=x", "group=y"].map(|query| leaders(server, query).join(", "));
    assert_eq!(boards(&server), ["1 a 2, 2 b 1", "1 a 1", "1 a 2, 2 b 1"]);
    let rank =
        |query: &str| server.read(&format!("/v1/leaderboard?difficulty=easy&player=b&{query}"))["you"]["rank"].clone();
    assert_eq!(json!(["group=y", "group=y&id_prefix=b", "group=x"].map(rank)), json!([2, 1, null]));

    let before = boards(&server);
    server.sql("DELETE FROM standings");
    server.sql("INSERT INTO recounts SELECT id FROM players");
    assert_eq!(boards(&server.restart_after(Duration::ZERO)), before);
}

#[test]
fn a_common_prefix_and_a_rare_one_each_give_their_part_of_the_leaderboard() {
    let server = Server::start(&[]);
    server.sql(
        "WITH RECURSIVE numbers (n) AS (SELECT 1000 UNION ALL SELECT n + 1 FROM numbers WHERE n < 2199) \
         INSERT INTO players (id, name, listed, last_serial) SELECT CASE n % 100 WHEN 0 THEN 'rare:' ELSE 'many:' END || n, 'P', 1, 0 FROM numbers",
    );
    server.sql(
        "INSERT INTO standings SELECT id, '', '7x6', 'easy', CAST(substr(id, 6) AS BIGINT) % 101 + 1, 1 FROM players",
    );
    assert_eq!(leaders(&server, "id_prefix=many:&limit=2"), ["1 many:1009 101", "1 many:1110 101"]);
    assert_eq!(leaders(&server, "id_prefix=rare:&limit=2"), ["1 rare:1000 92", "2 rare:1100 91"]);
    assert_eq!(leaders(&server, "id_prefix=none"), [""; 0]);
}

#[test]
fn someone_who_plays_only_in_groups_is_shown_only_to_the_key() {
    let server = Server::start(&[]);
    let ([token, _], [won]) = (server.players(["a", "b"]), wins(&server));
    store_win(&server, "a", 1, &won, "club");
    let (home, _) =
        server.create_match(KEY, json!({"red": "a", "blue": "b", "moves": "4343434", "rated": true, "group": "club"}));
    server.ok(&token, &format!("POST {home}/rematch"), Value::Null);
    let names = |holder: &str| {
        let paths = ["GET /v1/leaderboard?difficulty=easy", "GET /v1/ratings"];
        json!(paths.map(|line| each(&server.ok(holder, line, Value::Null)["entries"], "/name")))
    };
    assert_eq!([names(""), names(&token), names(KEY)], [json!([[], []]), json!([[], []]), json!([["A"], ["A", "B"]])]);
    server.ok(KEY, "PUT /v1/players/a", json!({"name": "A", "listed": true}));
    assert_eq!(names(""), json!([[], []]));
    server.create_match(&token, Value::Null);
    assert_eq!(names(""), json!([["A"], ["A"]]));
}
