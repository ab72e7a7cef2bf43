use std::collections::BTreeMap;
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use serde_json::Value::Null;
use serde_json::{Value, json};

use crate::harness::{KEY, Server, dice, each, eventually, text, until_closed};

/// Follows `next` from the oldest event to the newest, three at a time.
pub(crate) fn feed(server: &Server, holder: &str, query: &str) -> Value {
    let (mut events, mut after) = (Vec::new(), "0".to_owned());
    loop {
        let page = server.ok(holder, &format!("GET /v1/events?after={after}&limit=3&{query}"), Null);
        match page["events"].as_array().unwrap() {
            none if none.is_empty() => return events.into(),
            some => events.extend(some.clone()),
        }
        after = text(&page["next"]);
    }
}

#[test]
fn each_change_gives_one_event_with_the_match_as_it_left_it() {
    let server = Server::start(&[]);
    let [red, blue, other] = server.players(["a", "b", "c"]);
    let (home, mut made) = server.create_match(&red, json!({"side": "red"}));
    let invite = made.as_object_mut().unwrap().shift_remove("invite");
    server.ok(&blue, &format!("POST {home}/join"), json!({"invite": invite}));
    let mut replies = vec![made, server.ok(&red, &format!("GET {home}"), Null)];
    replies.extend(
        [(); 2].map(|()| server.ok(&red, &format!("PUT {home}/moves/1"), json!({"play": 4}))).into_iter().take(1),
    );
    replies.push(server.ok(&red, &format!("POST {home}/resign"), Null));
    server.ok(&blue, &format!("POST {home}/rematch"), Null);

    let own = feed(&server, &red, "");
    assert_eq!(
        each(&own, "/type").as_array().unwrap()[..4],
        ["match_created", "match_started", "move", "match_finished"]
    );
    assert_eq!(each(&own, "/match").as_array().unwrap()[..4], replies);
    assert_eq!(
        [feed(&server, KEY, "").as_array().unwrap().len(), feed(&server, &other, "").as_array().unwrap().len()],
        [5, 0]
    );
    let rest = server.read(&format!("/v1/events?after={}", text(&own[2]["id"])));
    assert_eq!(each(&rest["events"], "/type"), json!(["match_finished", "match_created"]));
}

#[test]
fn a_feed_is_its_holders_or_a_groups_and_forgets_whoever_is_erased() {
    let server = Server::start(&[]);
    let [token, ..] = server.players(["a", "gone", "c"]);
    let made = [("a", "gone", "x"), ("gone", "c", "y"), ("c", "a", "")].map(|(red, blue, group)| {
        server.create_match(KEY, json!({"red": red, "blue": blue, "group": group, "moves": "4343434"})).1["id"].take()
    });
    let ids = |holder: &str, query| each(&feed(&server, holder, query), "/match/id");
    assert_eq!(
        [ids(KEY, ""), ids(KEY, "group=y"), ids(&token, "")],
        [json!(made), json!([made[1]]), json!([made[0], made[2]])]
    );
    server.as_holder(&token, "GET /v1/events?group=x", Null).problem(403, "forbidden");
    server.as_holder(&token, "GET /v1/events?after=soon", Null).problem(422, "invalid_value");

    server.ok(KEY, "DELETE /v1/players/gone", Null);
    assert!(ids(KEY, "") == json!(made) && !feed(&server, KEY, "").to_string().to_lowercase().contains("gone"));
    let [namesake] = server.players(["gone"]);
    assert_eq!(ids(&namesake, ""), json!([]));
}

#[test]
fn a_long_poll_wakes_for_its_own_events_from_any_replica() {
    let here = Server::start(&[]);
    let (there, [a, b]) = (here.replica(), here.players(["a", "b"]));
    let now = here.ok(&a, "GET /v1/events", Null);
    assert_eq!(here.read(&format!("/v1/events?after={}&wait_ms=20", text(&now["next"]))), now);
    let head = format!("HTTP/1.1\r\nhost: x\r\nconnection: close\r\nauthorization: Bearer {a}\r\n\r\n");
    let poll = here.begin(&format!("GET /v1/events?after={}&wait_ms=25000 {head}", text(&now["next"])));
    let [others, own] = [&b, &a].map(|holder| text(&there.create_match(holder, Null).1["id"]));
    let answer = until_closed(poll);
    assert!(answer.contains(&own) && !answer.contains(&others), "{answer}");
}

#[test]
fn old_events_are_deleted_and_their_cursors_expire_but_matches_stay() {
    let server = Server::start(&[]);
    server.players(["a", "b"]);
    let start = text(&server.read("/v1/events")["next"]);
    let homes = [(); 4].map(|()| server.create_match(KEY, json!({"red": "a", "blue": "b"})).0);
    let ids = each(&feed(&server, KEY, ""), "/id");
    server.sql(&format!(
        "UPDATE events SET at = at - CASE WHEN number <= {} THEN 605000000000 ELSE 604000000000 END",
        text(&ids[1])
    ));
    let server = server.restart_after(Duration::ZERO);
    eventually(|| (each(&feed(&server, KEY, ""), "/id") == json!([ids[2], ids[3]])).then_some(()));
    for after in [&start, &text(&ids[0]), "999"] {
        server.as_holder(KEY, &format!("GET /v1/events?after={after}"), Null).problem(410, "cursor_expired");
    }
    assert_eq!(server.read(&format!("/v1/events?after={}", text(&ids[1])))["events"][0]["id"], ids[2]);
    assert_eq!(server.read(&homes[0])["state"], "playing");
}

/// `FOURINAROW_TEST_KILLS` sets how many times.
#[test]
fn every_acknowledged_move_is_in_the_feed_once_and_in_order_while_replicas_are_killed() {
    let kills = std::env::var("FOURINAROW_TEST_KILLS").map_or(6, |kills| kills.parse().unwrap());
    let first = Server::start(&[]);
    first.players(["a", "b"]);
    let mut replicas = [first.replica(), first];
    let clients = RwLock::new(Vec::from_iter(replicas.iter().map(|replica| replica.client.clone())));
    let (is_over, answered) = (AtomicBool::new(false), AtomicUsize::new(0));
    // Like a real client, it sends a request again until it is answered.
    let send = |line: &str, key: &str, body: Value| {
        let headers = [("authorization", &*format!("Bearer {KEY}")), ("idempotency-key", key)];
        let mut turn = answered.fetch_add(1, SeqCst);
        eventually(|| {
            turn += 1;
            let client = clients.read().unwrap()[turn % 2].clone();
            let reply = client
                .try_send(line, &headers, body.to_string().as_bytes())
                .ok()
                .filter(|reply| reply.status != 503)?;
            assert!(reply.status < 300, "{}", reply.text());
            Some(reply.json())
        })
    };
    let play = |seed: u64| {
        let (mut below, mut played) = (dice(seed), BTreeMap::new());
        for number in (0..).take_while(|_| !is_over.load(SeqCst)) {
            let mut it =
                send("POST /v1/matches", &format!("{seed}-{number}"), json!({"red": "a", "blue": "b", "size": "4x4"}));
            while it["state"] == "playing" {
                let (ply, legal) = (text(&it["game"]["moves"]).len(), it["game"]["legal_columns"].as_array().unwrap());
                let body = json!({"play": legal[below(legal.len())], "player": (["a", "b"][ply % 2])});
                it = send(&format!("PUT /v1/matches/{}/moves/{}", text(&it["id"]), ply + 1), "", body);
            }
            played.insert(text(&it["id"]), text(&it["game"]["moves"]));
        }
        played
    };
    let (mut heard, mut after) = (BTreeMap::<String, Vec<String>>::new(), "0".to_owned());
    let mut listen = || {
        let page = send(&format!("GET /v1/events?after={after}&limit=50"), "", json!({}));
        for event in page["events"].as_array().unwrap() {
            heard.entry(text(&event["match"]["id"])).or_default().push(text(&event["match"]["game"]["moves"]));
        }
        after = text(&page["next"]);
        page["events"] != json!([])
    };

    let played: BTreeMap<_, _> = thread::scope(|scope| {
        let players = Vec::from_iter((0..6).map(|seed| scope.spawn(move || play(seed))));
        scope.spawn(|| {
            let mut below = dice(99);
            for _ in 0..kills {
                let (victim, wanted) = (below(2), answered.load(SeqCst) + 40 + below(80));
                eventually(|| (answered.load(SeqCst) > wanted).then_some(()));
                replicas[victim].process.kill().unwrap();
                replicas[victim] = replicas[1 - victim].replica();
                clients.write().unwrap()[victim] = replicas[victim].client.clone();
            }
            is_over.store(true, SeqCst);
        });
        while !players.iter().all(|player| player.is_finished()) {
            listen();
        }
        players.into_iter().flat_map(|player| player.join().unwrap()).collect()
    });
    while listen() {}
    let every_ply = |moves: &String| Vec::from_iter((0..=moves.len()).map(|plies| moves[..plies].to_owned()));
    assert!(played.len() >= 6);
    assert_eq!(heard, played.iter().map(|(id, moves)| (id.clone(), every_ply(moves))).collect());
}
