use serde_json::Value;

use crate::harness::{KEY, Server};

const COMMITTED: &str = include_str!("../../openapi/openapi.json");

#[test]
fn the_committed_spec_is_the_served_one() {
    let is_current = Server::start(&[]).get("/openapi.json").text() == COMMITTED;
    assert!(is_current, "run `cargo run -- openapi > openapi.tmp && mv openapi.tmp openapi/openapi.json`");
}

#[test]
fn the_spec_has_no_nulls_unions_or_defaults() {
    for word in [r#""null""#, ": null", r#""oneOf""#, r#""allOf""#, r#""default""#] {
        assert!(!COMMITTED.contains(word), "{word}");
    }
}

#[test]
fn every_operation_is_described_and_its_examples_work() {
    let (server, spec) = (Server::start(&[]), serde_json::from_str::<Value>(COMMITTED).unwrap());
    let mut ids = Vec::new();
    // The example's player makes a match, and a friend joins it. The operations are listed in an order that works.
    let friend = server.post("/v1/players", serde_json::json!({"name": "Friend"})).json()["token"].take();
    let mut made = Value::Null;
    for (path, methods) in spec["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let (mut path, mut query) = (path.clone(), String::new());
            for parameter in operation["parameters"].as_array().into_iter().flatten() {
                let Some(example) = parameter.get("example") else { continue };
                let example = if example == "the-match" { &made["id"] } else { example };
                let example = example.as_str().map_or_else(|| example.to_string(), String::from);
                match parameter["name"].as_str().unwrap() {
                    name if parameter["in"] == "path" => path = path.replace(&format!("{{{name}}}"), &example),
                    name => query += &format!("{name}={example}&"),
                }
            }
            server.as_holder(KEY, "PUT /v1/players/discord:1234", serde_json::json!({"name": "Example"}));
            let token =
                server.as_holder(KEY, "POST /v1/players/discord:1234/token", Value::Null).json()["token"].take();
            let mut holder = if path == "/metrics" { KEY } else { token.as_str().unwrap() };
            let mut body = operation["requestBody"]["content"]["application/json"]["example"].clone();
            if let Some(invite) = body.get_mut("invite") {
                (*invite, holder) = (made["invite"].clone(), friend.as_str().unwrap());
            }
            if let Some(code) = body.get_mut("code") {
                *code = server.ok(holder, "POST /v1/players/discord:1234/codes", Value::Null)["code"].take();
            }
            let reply = server.as_holder(holder, &format!("{} {path}?{query}", method.to_uppercase()), body);
            if path == "/v1/matches" || path.ends_with("/rematch") {
                made = reply.json();
            }
            assert!(reply.status < 300, "{method} {path}: {}", reply.text());
            assert!(operation["responses"][reply.status.to_string()].is_object(), "{method} {path}");
            assert!(
                operation["description"].is_string() && operation["responses"]["400"].is_object(),
                "{method} {path}"
            );
            ids.push(operation["operationId"].as_str().unwrap());
        }
    }
    assert_eq!(ids.iter().collect::<std::collections::BTreeSet<_>>().len(), ids.len());
    assert!(ids.contains(&"make_move"));
}

/// Where `today` no longer has all that `released` had. It may have more, except more that a request must send.
fn losses(released: &Value, today: &Value, path: &str) -> Vec<String> {
    match (released, today) {
        (Value::Object(released), Value::Object(today)) => {
            // A request may require less than it did, and a reply more.
            let is_request = path.ends_with("Request");
            let required =
                |schema: &serde_json::Map<_, _>| schema.get("required").cloned().unwrap_or(Value::Array(Vec::new()));
            let is_stricter = is_request && !losses(&required(today), &required(released), "").is_empty();
            let within =
                released.iter().filter(|(key, _)| !is_request || *key != "required").flat_map(|(key, value)| {
                    losses(value, today.get(key).unwrap_or(&Value::Null), &format!("{path}/{key}"))
                });
            within.chain(is_stricter.then(|| format!("{path}/required"))).collect()
        }
        (Value::Array(released), Value::Array(today)) => {
            let is_kept = |item: &&Value| today.iter().any(|other| losses(item, other, path).is_empty());
            released.iter().filter(|item| !is_kept(item)).map(|item| format!("{path}: {item}")).collect()
        }
        _ => Vec::from_iter((released != today).then(|| path.to_owned())),
    }
}

/// The fixture is the last release's spec, without its prose and examples.
#[test]
fn everything_in_the_released_spec_is_still_there() {
    let released = serde_json::from_str(include_str!("../fixtures/openapi-8864cc9.json")).unwrap();
    let mut today = serde_json::from_str(COMMITTED).unwrap();
    assert_eq!(losses(&released, &today, ""), [""; 0]);

    let schemas = &mut today["components"]["schemas"];
    schemas["Game"]["properties"]["turn"].take();
    schemas["Side"]["enum"][0].take();
    schemas["MoveRequest"]["required"] = serde_json::json!(["seed"]);
    assert_eq!(losses(&released, &today, "").len(), 3);
}
