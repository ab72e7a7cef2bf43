use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::harness::{Client, KEY, Server, eventually};

fn put_game(client: &Client, player: usize, id: &str) -> Result<u16, ureq::Error> {
    let game =
        json!({"moves": "4747474", "difficulty": "easy", "side": if id.ends_with('0') { "red" } else { "blue" }});
    let line = format!("PUT /v1/players/p{player}/games/{id}");
    client
        .try_send(&line, &[("authorization", &format!("Bearer {KEY}"))], game.to_string().as_bytes())
        .map(|it| it.status)
}

fn put_player(client: &Client, player: usize) {
    assert!(client.as_holder(KEY, &format!("PUT /v1/players/p{player}"), json!({"name": "P"})).status < 300);
}

/// `FOURINAROW_TEST_KILLS` sets how many times.
#[test]
fn every_acknowledged_game_survives_being_killed() {
    let kills = std::env::var("FOURINAROW_TEST_KILLS").map_or(5, |kills| kills.parse().unwrap());
    let (folder, mut acknowledged) = (Arc::new(tempfile::tempdir().unwrap()), BTreeSet::new());
    for round in 0..kills {
        let server = Server::start_in(Arc::clone(&folder), &["--log-level", "warn"]);
        (0..3).for_each(|player| put_player(&server, player));
        let write = |writer: usize| {
            let client = server.client.clone();
            let ids = (0..).map(move |game| format!("{round}-{writer}-{game}"));
            thread::spawn(move || {
                ids.take_while(|id| put_game(&client, writer % 3, id).is_ok_and(|it| it == 201)).collect::<Vec<_>>()
            })
        };
        let writers: Vec<_> = (0..8).map(write).collect();
        thread::sleep(Duration::from_micros(50_000 + round * 61_803 % 250_000));
        drop(server);
        acknowledged.extend(writers.into_iter().flat_map(|writer| writer.join().unwrap()));
    }
    let database = Connection::open(folder.path().join("fourinarow.db")).unwrap();
    let column = |query: &str| -> Vec<String> {
        database.prepare(query).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    };
    let stored = column("SELECT id FROM games");
    println!("{} games acknowledged, {} stored", acknowledged.len(), stored.len());
    assert!(!acknowledged.is_empty() && acknowledged.is_subset(&stored.iter().cloned().collect()));
    assert_eq!(column("SELECT DISTINCT id FROM games").len(), stored.len());
    assert_eq!(
        column("SELECT concat_ws(' ', player_id, wins, losses) FROM records ORDER BY 1"),
        column(
            "SELECT concat_ws(' ', player_id, sum(outcome = 'win'), sum(outcome = 'loss')) FROM games GROUP BY player_id ORDER BY 1"
        ),
    );
    assert_eq!(column("PRAGMA integrity_check"), ["ok"]);
}

#[test]
fn a_locked_database_costs_the_writes_only_and_no_time_on_a_clock() {
    let server = Server::start(&[]);
    put_player(&server, 0);
    put_player(&server, 1);
    let (home, _) = server.create_match(KEY, json!({"red": "p0", "blue": "p1", "moves": "44", "seconds_per_move": 5}));
    let intruder = Connection::open(server.folder.path().join("fourinarow.db")).unwrap();
    intruder.execute_batch("BEGIN EXCLUSIVE").unwrap();
    server.post("/v1/players", json!({"name": "Late"})).problem(503, "store_unavailable");
    assert_eq!(
        [server.get("/v1/move").status, server.as_holder(KEY, "GET /v1/players/p0", Value::Null).status],
        [200, 200]
    );
    server.log_with("database is locked");
    thread::sleep(Duration::from_secs(4));
    assert_eq!(server.read(&home)["state"], "playing");
    drop(intruder);
    server.ok(KEY, &format!("PUT {home}/moves/3"), json!({"play": 4, "player": "p0"}));
    assert_eq!(put_game(&server, 0, "g").unwrap(), 201);
}

#[test]
fn processes_that_start_together_share_one_new_database() {
    for _ in 0..5 {
        let folder = Arc::new(tempfile::tempdir().unwrap());
        let start = || Server::start_in(Arc::clone(&folder), &[]);
        let servers = thread::scope(|scope| [(); 3].map(|()| scope.spawn(start)).map(|it| it.join().unwrap()));
        put_player(&servers[0], 0);
        assert_eq!(servers.each_ref().map(|server| put_game(server, 0, "g").unwrap()), [201, 200, 200]);
    }
}

#[test]
fn a_write_that_the_database_will_always_refuse_is_a_500() {
    let server = Server::start(&[]);
    let trigger = "CREATE TRIGGER refuse BEFORE INSERT ON players BEGIN SELECT raise(ABORT, 'never'); END";
    Connection::open(server.folder.path().join("fourinarow.db")).unwrap().execute_batch(trigger).unwrap();
    server.post("/v1/players", json!({"name": "P"})).problem(500, "internal");
}

/// Plays rated matches until the server dies, and returns what was acknowledged of each.
fn play_until_killed(client: &Client, number: usize) -> Vec<(String, String)> {
    let send = |line: &str, fields: Value| {
        let reply = client
            .try_send(line, &[("authorization", &format!("Bearer {KEY}"))], fields.to_string().as_bytes())
            .ok()?;
        assert!(reply.status < 300, "{}", reply.text());
        Some(reply.json())
    };
    let (mut acknowledged, seats) = (Vec::new(), [number, number + 1].map(|n| ["a", "b", "c"][n % 3]));
    let mut reply = None::<Value>;
    loop {
        reply = match reply.filter(|it| it["state"] == "playing") {
            None => send("POST /v1/matches", json!({"red": seats[0], "blue": seats[1], "rated": true})),
            Some(it) => {
                let (played, legal) =
                    (it["game"]["moves"].as_str().unwrap().len(), it["game"]["legal_columns"].as_array().unwrap());
                let column = &legal[(acknowledged.len() * acknowledged.len() / 3 + number) % legal.len()];
                let line = format!("PUT /v1/matches/{}/moves/{}", it["id"].as_str().unwrap(), played + 1);
                send(&line, json!({"play": column, "player": seats[played % 2]}))
            }
        };
        let Some(it) = &reply else { return acknowledged };
        acknowledged.push((it["id"].as_str().unwrap().into(), it["game"]["moves"].as_str().unwrap().into()));
    }
}

/// `FOURINAROW_TEST_KILLS` sets how many times.
#[test]
fn every_acknowledged_move_survives_being_killed_and_each_tally_equals_its_matches() {
    let kills = std::env::var("FOURINAROW_TEST_KILLS").map_or(5, |kills| kills.parse().unwrap());
    let (folder, mut acknowledged) = (Arc::new(tempfile::tempdir().unwrap()), BTreeMap::new());
    for round in 0..kills {
        let server = Server::start_in(Arc::clone(&folder), &["--log-level", "warn"]);
        ["a", "b", "c"]
            .iter()
            .for_each(|id| _ = server.as_holder(KEY, &format!("PUT /v1/players/{id}"), json!({"name": id})));
        let tally = || server.as_holder(KEY, "GET /v1/players/a", Value::Null).json()["matches"].take();
        let before = tally();
        let start = |(number, client): (usize, Client)| thread::spawn(move || play_until_killed(&client, number));
        let games: Vec<_> = std::iter::repeat_n(server.client.clone(), 6).enumerate().map(start).collect();
        eventually(|| (tally() != before).then_some(()));
        thread::sleep(Duration::from_micros(round * 61_803 % 100_000));
        drop(server);
        acknowledged.extend(games.into_iter().flat_map(|game| game.join().unwrap()));
    }

    // A match is replayed as it is read, so one that was not legal would be a 500.
    let server = Server::start_in(folder, &[]);
    for (id, moves) in &acknowledged {
        let stored = server.get(&format!("/v1/matches/{id}")).json()["game"]["moves"].take();
        assert!(stored.as_str().unwrap().strip_prefix(moves).is_some_and(|more| more.len() <= 1), "{stored} {moves}");
    }
    println!(
        "{} moves acknowledged in {} matches",
        acknowledged.values().map(String::len).sum::<usize>(),
        acknowledged.len()
    );
    let ratings = server.read("/v1/ratings")["entries"].take();
    let has_played = ["a", "b", "c"].into_iter().filter(|id| server.tally(id) != [0; 3]).count();
    assert!(has_played >= 2 && ratings.as_array().unwrap().len() == has_played, "{ratings}");
    for rated in ratings.as_array().unwrap() {
        let export = server
            .as_holder(KEY, &format!("GET /v1/players/{}/export", rated["id"].as_str().unwrap()), Value::Null)
            .json();
        let count = |is: fn(&Value) -> bool| export["matches"].as_array().unwrap().iter().filter(|it| is(it)).count();
        let tally = json!({
            "wins": count(|it| it["winner"] == it["side"]),
            "losses": count(|it| it["winner"].is_string() && it["winner"] != it["side"]),
            "draws": count(|it| it["end"] == "full_board"),
        });
        assert_eq!(
            [
                &export["player"]["matches"],
                &json!({"wins": rated["wins"], "losses": rated["losses"], "draws": rated["draws"]})
            ],
            [&tally; 2]
        );
    }
}
