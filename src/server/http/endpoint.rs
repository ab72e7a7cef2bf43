//! A route is registered once, as an [`Endpoint`], and both the router and the OpenAPI document are made from that.

use std::panic::AssertUnwindSafe;

use actix_web::{FromRequest, Handler, Responder, Route, web};
use futures_util::FutureExt;
use serde_json::{Value, json};
use utoipa::openapi::OpenApi;
use utoipa::{PartialSchema, ToSchema};

use crate::api::{self, Code, JSON, Methods, Operation, Problem, schema};

pub(crate) struct Endpoint {
    pub(super) path: String,
    /// In lower case, as the document has it.
    pub(super) method: String,
    pub(super) route: fn() -> Route,
    /// Its OpenAPI operation, without the errors and the query parameters.
    pub(super) operation: Value,
    /// The named schemas that the operation refers to.
    pub(super) schemas: Value,
    /// The problems that it can have, beyond those that any request can have.
    pub(super) errors: Vec<Code>,
    /// The schema of its query string.
    pub(super) query: Value,
    /// Whether a GET may send the fields of its body in the query string.
    pub(super) has_get_form: bool,
}

/// Makes an endpoint from a handler that has a `#[utoipa::path]`, and lists of its error codes.
macro_rules! endpoint {
    ($($handler:ident)::+, [$($errors:expr),* $(,)?]) => {{
        #[derive(utoipa::OpenApi)]
        #[openapi(paths($($handler)::+))]
        struct Doc;
        let route = || $crate::server::http::route($($handler)::+);
        $crate::server::http::Endpoint::of_handler(<Doc as utoipa::OpenApi>::openapi(), &[$($errors),*], route)
    }};
}
pub(crate) use endpoint;

impl Endpoint {
    pub(crate) fn of_handler(doc: OpenApi, errors: &[&[Code]], route: fn() -> Route) -> Self {
        let only_entry = |object: &Value| object.as_object()?.clone().into_iter().next();
        let mut doc = json!(doc);
        let (path, methods) = only_entry(&doc["paths"]).expect("a handler has a path");
        let (method, operation) = only_entry(&methods).expect("a path has a method");
        let schemas = doc["components"]["schemas"].take();
        let errors = errors.concat();
        Self { path, method, route, operation, schemas, errors, query: Value::Null, has_get_form: false }
    }

    /// Documents the fields of a request as query parameters.
    pub(crate) fn with_query<R: ToSchema>(self) -> Self {
        Self { query: schema::standalone::<R>(), ..self }
    }

    pub(super) fn of_operation<O: Operation>(route: fn() -> Route) -> Self {
        let api::Route { methods, path, id, tag, summary, description, errors } = O::ROUTE;
        let has_body = methods == Methods::GetAndPost;
        let mut operation = json!({"tags": [tag], "summary": summary, "description": description, "operationId": id});
        let mut schemas = schema::referred_to_by::<O::Reply>();
        let mut name = |name: &str, schema| {
            schemas[name] = schema;
            json!({"$ref": format!("#/components/schemas/{name}")})
        };

        let mut fields = if has_body { json!(O::Request::schema()) } else { schema::standalone::<O::Request>() };
        for name in path.split('/').filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}')) {
            operation["parameters"] = json!([move_to_path(&mut fields, name)]);
        }
        if has_body {
            let schema = name(&O::Request::name(), fields.take());
            operation["requestBody"] = json!({"content": {JSON: {"schema": schema}}, "required": true});
        }

        let reply = json!(O::Reply::schema());
        let content = match O::MEDIA_TYPE {
            JSON => json!({JSON: {"schema": name(&O::Reply::name(), reply.clone())}}),
            text if text.starts_with("text/") => json!({"text/plain": {"schema": {"type": "string"}}}),
            image => json!({image: {"schema": {"type": "string", "format": "binary"}}}),
        };
        operation["responses"] = json!({"200": {"description": reply["description"], "content": content}});
        let path = path.to_owned();
        let method = if has_body { "post" } else { "get" }.to_owned();
        Self { path, method, route, operation, schemas, errors: errors.concat(), query: fields, has_get_form: has_body }
    }
}

/// Takes a request's one required field out of its schema, and describes it as a parameter in the path.
fn move_to_path(fields: &mut Value, name: &str) -> Value {
    let remove = |object: &mut Value, key| object.as_object_mut()?.shift_remove(key);
    remove(fields, "required");
    let example = remove(&mut fields["examples"][0], name);
    let mut schema = remove(&mut fields["properties"], name).expect("a segment of a path names a field");
    let description = remove(&mut schema, "description");
    json!({"name": name, "in": "path", "description": description, "required": true, "schema": schema, "example": example})
}

/// A route whose handler, if it panics, costs one 500. Left alone, actix would drop the connection.
pub(crate) fn route<Args: FromRequest + 'static>(handler: impl Handler<Args, Output: Responder + 'static>) -> Route {
    web::to(move |arguments: Args| {
        let reply = AssertUnwindSafe(handler.call(arguments)).catch_unwind();
        reply.map(|reply| reply.map_err(|_| Problem::internal("a handler panicked")))
    })
}

#[cfg(test)]
mod tests {
    use actix_web::{App, HttpResponse, test};

    use super::*;

    #[tokio::test]
    async fn a_panic_in_a_handler_is_a_500_that_does_not_tell_the_cause() {
        async fn faulty() -> HttpResponse {
            panic!("a secret")
        }
        let app = test::init_service(App::new().route("/", route(faulty))).await;
        let problem: Value = test::call_and_read_body_json(&app, test::TestRequest::default().to_request()).await;
        assert_eq!((&problem["status"], &problem["code"]), (&500.into(), &"internal".into()));
        assert!(!problem.to_string().contains("secret"));
    }
}
