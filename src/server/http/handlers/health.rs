use actix_web::http::header;
use actix_web::web::{Data, Json};
use actix_web::{HttpRequest, HttpResponse};

use crate::server::http::reply::Reply;
use crate::server::service::{Caller, MetricsFormat, Service};
use crate::server::wire::{HealthReply, ReadinessReply};

/// Check that the server is alive
///
/// For a liveness probe. It is not rate limited.
#[utoipa::path(get, path = "/healthz", tag = "health", responses((status = 200, description = "Alive", body = HealthReply)))]
pub(crate) async fn get_health() -> Json<HealthReply> {
    Json(HealthReply::OK)
}

/// Check that the server can serve moves
///
/// For a readiness probe. The status is 200 even with the store down, since moves need no store; the body tells.
#[utoipa::path(get, path = "/readyz", tag = "health", responses((status = 200, description = "Ready", body = ReadinessReply)))]
pub(crate) async fn get_readiness(service: Data<Service>) -> Json<ReadinessReply> {
    Json(service.store_health().await.into())
}

/// Read the metrics
///
/// Requests, latency, queue depth, nodes and store timings, for Prometheus. It needs the operator's key, if one is set.
#[utoipa::path(get, path = "/metrics", tag = "health", security((), ("bearer" = [])),
    responses((status = 200, description = "The metrics", body = String, content_type = "text/plain")))]
pub(crate) async fn get_metrics(service: Data<Service>, caller: Caller, request: HttpRequest) -> Reply<HttpResponse> {
    let accepted = request.headers().get(header::ACCEPT).and_then(|accept| accept.to_str().ok()).unwrap_or_default();
    let (format, content_type) = if accepted.contains("application/openmetrics-text") {
        (MetricsFormat::OpenMetrics, "application/openmetrics-text; version=1.0.0; charset=utf-8")
    } else {
        (MetricsFormat::Prometheus, "text/plain; version=0.0.4; charset=utf-8")
    };
    Ok(HttpResponse::Ok().content_type(content_type).body(service.metrics_text(format, &caller).await?))
}
