//! The OpenAPI document: what utoipa derives for each endpoint, with the parts that all share filled in.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use serde_json::{Value, json};
use utoipa::OpenApi;

use super::Endpoint;
use super::asset::Asset;
use crate::api::schema::{self, ProblemSchema};
use crate::api::{Code, JSON, Problem};

const COMMON_ERRORS: [Code; 5] =
    [Code::InvalidRequest, Code::RequestTimeout, Code::PayloadTooLarge, Code::RateLimited, Code::Internal];

#[derive(OpenApi)]
#[openapi(
    info(title = "fourinarow", license(name = "MIT", identifier = "MIT")),
    servers((url = "/", description = "The server that this document came from")),
    tags(
        (name = "play", description = "Moves, refereeing and advice. Nothing is stored."),
        (name = "puzzles", description = "Positions to win in 2 to 8 moves. Nothing is stored."),
        (name = "pictures", description = "A board as text or an image. A URL alone is enough to embed one."),
        (name = "records", description = "Players' wins and losses against each level. To try them: make a player, press Authorize and enter the token, and store a game under the player's id. The page at /docs enters the token and the id for you."),
        (name = "matches", description = "Games between two people, which the server keeps and referees. Each needs a player's token, as under records, or the operator's key."),
        (name = "health", description = "For whoever runs the server."),
    ),
    components(schemas(ProblemSchema))
)]
struct Outline;

pub(super) async fn serve(request: HttpRequest, endpoints: Data<&[Endpoint]>) -> HttpResponse {
    static SPEC: OnceLock<Asset> = OnceLock::new();
    SPEC.get_or_init(|| Asset::new(JSON, openapi(&endpoints))).respond_to(&request)
}

/// The document as it is served and committed.
pub(crate) fn openapi(endpoints: &[Endpoint]) -> String {
    let mut spec = json!(Outline::openapi());
    let mut schemas = BTreeMap::from([("Problem", spec["components"]["schemas"]["Problem"].take())]);
    for (name, schema) in endpoints.iter().filter_map(|endpoint| endpoint.schemas.as_object()).flatten() {
        let schema = schemas.entry(name).or_insert_with(|| schema.clone());
        if name.ends_with("Request") {
            schema["additionalProperties"] = false.into();
        }
    }
    for endpoint in endpoints {
        for (method, operation) in complete(endpoint) {
            spec["paths"][&endpoint.path][method] = operation;
        }
    }
    spec["components"] = json!({"schemas": schemas, "securitySchemes": {
        "bearer": {"type": "http", "scheme": "bearer", "description": "A player's token, or the operator's key."}
    }});
    schema::tidy(&mut spec);
    spec["info"]["description"] = include_str!("introduction.md").replace('\r', "").into();
    format!("{spec:#}\n")
}

/// An endpoint's operations by method, with their errors, examples and query parameters.
fn complete(endpoint: &Endpoint) -> Vec<(&str, Value)> {
    let mut operation = endpoint.operation.clone();
    add_errors(&mut operation, &endpoint.errors);
    if operation["security"].is_null() {
        operation["security"] = json!([]);
    }
    add_query(&mut operation, &endpoint.query);
    let body = operation.pointer_mut("/requestBody/content/application~1json").map(|body| {
        let schema = &endpoint.schemas[schema::name_in(body["schema"]["$ref"].as_str().unwrap_or_default())];
        body["example"] = schema["examples"][0].clone();
        schema
    });
    let get_form = body.filter(|_| endpoint.has_get_form).map(|body| ("get", get_form(operation.clone(), body)));
    [(endpoint.method.as_str(), operation)].into_iter().chain(get_form).collect()
}

fn get_form(mut operation: Value, body: &Value) -> Value {
    operation.as_object_mut().map(|operation| operation.shift_remove("requestBody"));
    for (key, suffix) in [("operationId", "_by_url"), ("summary", ", by URL")] {
        operation[key] = format!("{}{suffix}", operation[key].as_str().unwrap_or_default()).into();
    }
    add_query(&mut operation, body);
    operation
}

/// Only the fields of the request's own example get one, since Swagger UI sends every example at once.
fn add_query(operation: &mut Value, fields: &Value) {
    let mut parameters = operation.get("parameters").and_then(Value::as_array).cloned().unwrap_or_default();
    for (name, field) in fields["properties"].as_object().into_iter().flatten() {
        let mut schema = field.clone();
        let description = schema.as_object_mut().and_then(|schema| schema.shift_remove("description"));
        let mut parameter = json!({"name": name, "in": "query", "description": description, "schema": schema});
        if field["type"] == "array" {
            parameter["explode"] = false.into();
        }
        if let Some(example) = fields["examples"][0].get(name) {
            parameter["example"] = example.clone();
        }
        parameters.push(parameter);
    }
    if !parameters.is_empty() {
        operation["parameters"] = parameters.into();
    }
}

fn add_errors(operation: &mut Value, errors: &[Code]) {
    let mut by_status = BTreeMap::<_, Vec<_>>::new();
    for code in errors.iter().chain(&COMMON_ERRORS) {
        by_status.entry(code.status()).or_default().push(format!("`{}`", code.name()));
    }
    for (status, names) in by_status {
        let content = json!({(Problem::CONTENT_TYPE): {"schema": {"$ref": "#/components/schemas/Problem"}}});
        let mut response = json!({"description": names.join(", "), "content": content});
        if matches!(status, 429 | 503) {
            response["headers"] =
                json!({"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}});
        }
        operation["responses"][status.to_string()] = response;
    }
}
