//! The one list of operations, from which both the router and the spec are made.

mod stateful;
mod stateless;

use std::panic::AssertUnwindSafe;
use std::sync::LazyLock;

use actix_web::{FromRequest, Handler, Responder, Route, web};
use futures_util::FutureExt;
use serde_json::{Map, Value};
use utoipa::openapi::OpenApi;

use crate::api::Code::{self, *};
use crate::api::Problem;

const MOVES: &[Code] = &[InvalidMoves, ColumnOutOfRange, ColumnFull, GameOver, Overloaded];

/// An operation: its handler, what utoipa says of it, and the errors that it has beyond those that all have.
pub(super) struct Endpoint {
    pub(super) path: String,
    /// In lower case, as the spec has it.
    pub(super) method: String,
    pub(super) doc: OpenApi,
    pub(super) errors: Vec<Code>,
    pub(super) fields: Fields,
    pub(super) route: fn() -> Route,
}

/// How an operation is documented to take its fields.
pub(super) enum Fields {
    /// As its `#[utoipa::path]` says.
    Declared,
    /// As a query string, of this schema.
    Query(Map<String, Value>),
    /// As a body with POST, or a query string with GET.
    Either,
}

macro_rules! endpoint {
    ($module:ident::$handler:ident, $fields:expr, [$($errors:expr),*]) => {{
        #[derive(utoipa::OpenApi)]
        #[openapi(paths($module::$handler))]
        struct Doc;
        Endpoint::new(<Doc as utoipa::OpenApi>::openapi(), $fields, &[$($errors),*], || route($module::$handler))
    }};
}

use endpoint;

pub(super) static ENDPOINTS: LazyLock<Vec<Endpoint>> =
    LazyLock::new(|| stateless::all().into_iter().chain(stateful::all()).collect());

impl Endpoint {
    fn new(doc: OpenApi, fields: Fields, errors: &[&[Code]], route: fn() -> Route) -> Self {
        let (path, item) = doc.paths.paths.first_key_value().expect("a handler has a path");
        let methods = [("get", &item.get), ("post", &item.post), ("put", &item.put), ("delete", &item.delete)];
        let (method, _) = methods.into_iter().find(|(_, operation)| operation.is_some()).expect("a path has a method");
        Self { path: path.clone(), method: method.to_owned(), errors: errors.concat(), fields, route, doc }
    }
}

/// A route whose handler, if it panics, costs one 500. Left alone, actix would drop the connection.
pub(super) fn route<Args: FromRequest + 'static>(handler: impl Handler<Args, Output: Responder + 'static>) -> Route {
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
