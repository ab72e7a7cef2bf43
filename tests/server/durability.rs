use std::collections::BTreeSet;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::harness::{Client, KEY, Server};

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
fn a_locked_database_costs_the_writes_only_and_recovers() {
    let server = Server::start(&[]);
    put_player(&server, 0);
    let intruder = Connection::open(server.folder.path().join("fourinarow.db")).unwrap();
    intruder.execute_batch("BEGIN EXCLUSIVE").unwrap();
    server.post("/v1/players", json!({"name": "Late"})).problem(503, "store_unavailable");
    assert_eq!(
        [server.get("/v1/move").status, server.as_holder(KEY, "GET /v1/players/p0", Value::Null).status],
        [200, 200]
    );
    server.log_with("database is locked");
    drop(intruder);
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
