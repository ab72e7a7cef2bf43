//! The routes for whoever runs the server.

use std::time::Duration;

use actix_web::http::header;
use actix_web::web::{Data, Json};
use actix_web::{FromRequest, HttpRequest, HttpResponse};
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::{Code, Result};
use crate::server::caller::{Caller, Gate};
use crate::server::database::Database;
use crate::server::http::{Endpoint, endpoint};
use crate::server::metrics::{self, Metrics};
use crate::server::players::{Visitor, key_needed};

/// A probe is answered within this time even when the database hangs.
const PROBE_TIME: Duration = Duration::from_millis(800);

pub(super) fn endpoints() -> Vec<Endpoint> {
    vec![
        endpoint!(get_health, []),
        endpoint!(get_readiness, []),
        endpoint!(get_metrics, [&[Code::Unauthorized, Code::Forbidden]]),
    ]
}

/// The process is alive.
#[derive(Serialize, ToSchema)]
struct HealthReply {
    /// `ok`.
    status: &'static str,
}

/// Check that the server is alive
///
/// For a liveness probe. It is not rate limited.
#[utoipa::path(get, path = "/healthz", tag = "health", responses((status = 200, description = "Alive", body = HealthReply)))]
async fn get_health() -> Json<HealthReply> {
    Json(HealthReply { status: "ok" })
}

/// The server can serve moves.
#[derive(Serialize, ToSchema)]
struct ReadinessReply {
    /// `ok`.
    status: &'static str,
    /// `ok`, `unavailable` or `disabled`. Moves are served whichever it is.
    store: &'static str,
    /// The server's release.
    version: &'static str,
}

/// Check that the server can serve moves
///
/// For a readiness probe. The status is 200 even while the store is down, because moves need no store. The body says
/// whether the store works.
#[utoipa::path(get, path = "/readyz", tag = "health", responses((status = 200, description = "Ready", body = ReadinessReply)))]
async fn get_readiness(database: Option<Database>) -> Json<ReadinessReply> {
    let store = match database {
        Some(database) if matches!(tokio::time::timeout(PROBE_TIME, database.ping()).await, Ok(Ok(()))) => "ok",
        Some(_) => "unavailable",
        None => "disabled",
    };
    Json(ReadinessReply { status: "ok", store, version: env!("CARGO_PKG_VERSION") })
}

/// Read the metrics
///
/// Requests, latency, queue depth, nodes and store timings, for Prometheus. It needs the operator's key, if one is set.
#[utoipa::path(get, path = "/metrics", tag = "health", security((), ("bearer" = [])),
    responses((status = 200, description = "The metrics", body = String, content_type = "text/plain")))]
async fn get_metrics(
    metrics: Data<Metrics>,
    gate: Data<Gate>,
    caller: Caller,
    http: HttpRequest,
) -> Result<HttpResponse> {
    if gate.has_key() && !caller.is_operator() {
        caller.require_checked()?;
        let is_player = Visitor::extract(&http).await.is_ok_and(|visitor| visitor.player.is_some());
        return Err(key_needed("reading the metrics", is_player));
    }
    let accepted = http.headers().get(header::ACCEPT).and_then(|accept| accept.to_str().ok()).unwrap_or_default();
    let (content_type, text) = if accepted.contains("application/openmetrics-text") {
        ("application/openmetrics-text; version=1.0.0; charset=utf-8", metrics.text())
    } else {
        ("text/plain; version=0.0.4; charset=utf-8", metrics::in_prometheus_format(&metrics.text()))
    };
    Ok(HttpResponse::Ok().content_type(content_type).body(text))
}
