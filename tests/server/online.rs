//! How people come to play each other, and how a match is called off.

use serde_json::Value::Null;
use serde_json::{Value, json};

use crate::harness::{KEY, Server, at_once, dice, each, eventually, text};

fn challenge(server: &Server) -> String {
    server.create_match(KEY, json!({"red": "a", "blue": "b", "challenger": "a", "rated": true, "group": "chat"})).0
}

fn own_turn(server: &Server, player: &str) -> Value {
    each(&server.read(&format!("/v1/players/{player}/matches?turn=mine"))["matches"], "/state")
}

#[test]
fn a_challenge_waits_for_the_other_player_who_may_accept_or_decline_it() {
    let server = Server::start(&[]);
    let [a, b, stranger] = server.players(["a", "b", "c"]);
    let post = |holder, home: &str, action| server.as_holder(holder, &format!("POST {home}/{action}"), Null);
    let declined = challenge(&server);
    assert_eq!([own_turn(&server, "a"), own_turn(&server, "b")], [json!([]), json!(["waiting"])]);
    assert_eq!([(); 2].map(|()| post(&b, &declined, "abort").json()["end"].take()), ["abandoned"; 2]);
    assert_eq!(post(&b, &declined, "join").json()["message"], "This match was called off.");

    let home = challenge(&server);
    assert_eq!(server.read(&home)["waiting_for"], "blue");
    post(&stranger, &home, "join").problem(403, "forbidden");
    post(&stranger, &home, "abort").problem(403, "forbidden");
    post(&a, &home, "join").problem(409, "conflict");
    assert_eq!([(); 2].map(|()| post(&b, &home, "join").json()["state"].take()), ["playing"; 2]);
    assert_eq!([own_turn(&server, "a"), own_turn(&server, "b")], [json!(["playing"]), json!([])]);
    server.ok(&a, &format!("PUT {home}/moves/1"), json!({"play": 4}));
    server.ok(&b, &format!("PUT {home}/moves/2"), json!({"play": 4}));
    post(&a, &home, "abort").problem(409, "conflict");
    let end = post(&a, &home, "resign").json();
    assert_eq!(json!([end["red"]["rating_change"], end["blue"]["rating_change"]]), json!([-162, 162]));
    assert!(end["finished_at"].is_string() && server.read(&home)["red"]["rating_change"] == -162);
    assert_eq!(server.tally("a"), [0, 1, 0]);

    let count = |query| server.read(&format!("/v1/players/b/matches?{query}"))["matches"].as_array().unwrap().len();
    assert_eq!(["group=chat", "group=other", "turn=mine&state=finished"].map(count), [2, 0, 0]);
    server
        .as_holder(KEY, "POST /v1/matches", json!({"red": "a", "blue": "b", "challenger": "c"}))
        .problem(400, "invalid_request");
}

#[test]
fn a_rematch_is_in_its_recipients_list_and_can_be_declined_and_offered_again() {
    let server = Server::start(&[]);
    let [a, b] = server.players(["a", "b"]);
    let (old, _) = server.create_match(KEY, json!({"red": "a", "blue": "b", "moves": "4343434"}));
    let offer = || text(&server.ok(&a, &format!("POST {old}/rematch"), Null)["id"]);
    let first = offer();
    assert_eq!(own_turn(&server, "b"), json!(["waiting"]));
    server.ok(&b, &format!("POST /v1/matches/{first}/abort"), Null);
    assert_eq!(own_turn(&server, "b"), json!([]));
    let second = offer();
    assert_ne!(first, second);
    assert_eq!(server.ok(&b, &format!("POST /v1/matches/{second}/join"), Null)["side"], "red");
}

#[test]
fn a_no_show_counts_for_nobody() {
    let server = Server::start(&[]);
    server.players(["a", "b"]);
    let (home, _) = server.create_match(KEY, json!({"red": "a", "blue": "b", "moves": "4", "rated": true}));
    server.sql("UPDATE matches SET due = 1");
    assert_eq!(eventually(|| server.read(&home).get("end").cloned()), "abandoned");
    assert_eq!((server.tally("b"), server.read("/v1/ratings")["entries"].take()), ([0; 3], json!([])));
}

#[test]
fn an_abort_that_races_with_an_acceptance_or_the_second_move_never_costs_the_match() {
    let servers = {
        let first = Server::start(&[]);
        [first.replica(), first]
    };
    let [a, b] = servers[0].players(["a", "b"]);
    for round in 0..40 {
        let (home, rival) = if round % 2 == 0 {
            (challenge(&servers[0]), "POST {}/join")
        } else {
            (servers[0].create_match(KEY, json!({"red": "a", "blue": "b", "moves": "4"})).0, "PUT {}/moves/2?play=4")
        };
        let requests = [(&a, format!("POST {home}/abort")), (&b, rival.replace("{}", &home))];
        let statuses = at_once(2, |index| servers[index].as_holder(requests[index].0, &requests[index].1, Null).status);
        let seen = servers[0].read(&home);
        match (round % 2, &statuses[..]) {
            (0, [200, 200 | 409]) | (1, [200, 422]) => assert_eq!(seen["end"], "abandoned"),
            (1, [409, 200]) => assert_eq!(json!([seen["state"], seen["game"]["moves"]]), json!(["playing", "44"])),
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(servers[0].tally("a"), [0; 3]);
}

#[test]
fn those_who_ask_for_anyone_at_once_on_two_replicas_meet_in_pairs() {
    let first = Server::start(&[]);
    let servers = [first.replica(), first];
    let tokens = servers[0].players(["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"]);
    let ask = |index: usize| {
        let headers = [("authorization", &*format!("Bearer {}", tokens[index])), ("idempotency-key", "once")];
        text(&servers[index % 2].send("POST /v1/matches?open=true", &headers, b"").json()["id"])
    };
    let found = at_once(10, ask);
    assert!(found.iter().all(|id| found.iter().filter(|&other| other == id).count() == 2), "{found:?}");
    assert_eq!(at_once(10, ask), found);
    assert_eq!(servers[0].sql("SELECT state FROM matches WHERE seconds_per_move = 60"), ["playing"; 5]);
}

#[test]
fn an_open_match_is_paired_only_with_its_like_and_never_with_its_maker() {
    let server = Server::start(&[]);
    let [a, b] = server.players(["a", "b"]);
    let ask = |holder: &str, mut fields: Value| {
        fields["open"] = true.into();
        server.create_match(holder, fields).1
    };
    let own = ask(&a, json!({}));
    assert_eq!(json!([own["state"], own["open"], own["invite"]]), json!(["waiting", true, null]));
    assert_eq!(ask(&a, json!({}))["id"], own["id"]);
    for other in
        [json!({"size": "6x5"}), json!({"seconds_per_move": 30}), json!({"group": "chat"}), json!({"rated": true})]
    {
        let mut other = other;
        other["player"] = "b".into();
        assert_eq!(ask(KEY, other)["state"], "waiting");
    }
    assert_eq!(ask(&b, json!({}))["id"], own["id"]);
}

#[test]
fn pairing_that_races_with_an_erasure_leaves_nobody_in_play_against_a_ghost() {
    let server = Server::start(&[]);
    for round in 0..20 {
        let [leaver, stayer] = server.players(["leaver", "stayer"]);
        let ask = |holder| {
            server.as_holder(holder, &format!("POST /v1/matches?open=true&seconds_per_move={}", 100 + round), Null)
        };
        ask(if round % 2 == 0 { &leaver } else { &stayer });
        let second = if round % 2 == 0 { &stayer } else { &leaver };
        let statuses = at_once(2, |index| match index {
            0 => server.as_holder(KEY, "DELETE /v1/players/leaver", Null).status,
            _ => ask(second).status,
        });
        assert!(matches!(statuses[..], [204, 201 | 401 | 404]), "{statuses:?}");
        assert_eq!(server.read("/v1/players/stayer/matches?state=playing")["matches"], json!([]));
    }
}

#[test]
fn after_random_actions_sent_twice_the_tallies_and_ratings_are_what_the_finished_matches_imply() {
    let (server, mut dice, players) = (Server::start(&[]), dice(25), ["a", "b", "c"]);
    server.players(players);
    for _ in 0..40 {
        let [red, blue] = [[0, 1], [1, 2], [2, 0]][dice(3)].map(|index| players[index]);
        let (home, mut seen) = server
            .create_match(KEY, json!({"red": red, "blue": blue, "challenger": red, "rated": true, "size": "4x4"}));
        while seen["state"] != "finished" {
            let (player, ply) = ([red, blue][dice(2)], text(&seen["game"]["moves"]).len() + 1);
            let request = match dice(40) {
                0 => format!("POST {home}/resign?player={player}"),
                1 => format!("POST {home}/abort?player={player}"),
                2 => (server.sql("UPDATE matches SET due = 1 WHERE due IS NOT NULL"), format!("GET {home}")).1,
                3..12 => format!("POST {home}/join?player={player}"),
                _ => format!("PUT {home}/moves/{ply}?player={player}&play={}", 1 + dice(4)),
            };
            let [first, second] = [(); 2].map(|()| server.as_holder(KEY, &request, Null).json());
            assert_eq!(first, second, "{request}");
            seen = server.read(&home);
        }
    }
    for player in players {
        let (mut tally, mut rating) = ([0; 3], 1500);
        let matches = server.read(&format!("/v1/players/{player}/matches?limit=100"))["matches"].take();
        for it in matches.as_array().unwrap().iter().filter(|it| it["end"] != "abandoned") {
            tally[if it["winner"].is_null() { 2 } else { usize::from(it["winner"] != it["side"]) }] += 1;
            rating += it[text(&it["side"])]["rating_change"].as_i64().unwrap();
        }
        assert_eq!(
            (server.tally(player), &server.read(&format!("/v1/players/{player}"))["rating"]["rating"]),
            (tally, &json!(rating))
        );
    }
    let ends = server.sql("SELECT match_id FROM events WHERE type = 'match_finished'");
    assert_eq!((ends.len(), std::collections::BTreeSet::from_iter(&ends).len()), (40, 40));
}
