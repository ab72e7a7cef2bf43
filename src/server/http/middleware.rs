//! What happens around every request.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderName, HeaderValue};
use actix_web::http::{ConnectionType, Version};
use actix_web::middleware::Next;
use actix_web::web::Data;
use actix_web::{Error, HttpMessage, HttpResponse};

use super::extract::language_tag;
use super::{Settings, client, connection};
use crate::api::{Body, Code, Problem};
use crate::server::caller::Gate;
use crate::server::metrics::Metrics;
use crate::server::scheduler::Scheduler;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// A route's pattern, for the logs and the metrics.
pub(super) struct RouteName(pub(super) &'static str);

/// Identifies the caller, and applies the limits on a client.
pub(super) async fn guard(
    gate: Data<Gate>,
    settings: Data<Settings>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let address =
        request.peer_addr().map(|peer| client::address(peer.ip(), request.headers(), &settings.trusted_proxies));
    let caller = gate.identify(address, client::bearer(request.headers()));
    if let Err(refusal) = connection::admit(&request, &caller, &settings) {
        let mut response = request.error_response(refusal);
        response.response_mut().head_mut().set_connection_type(ConnectionType::Close);
        return Ok(response);
    }
    // Probes must not fail because clients are busy, nor the page because a class behind one address opens it at once.
    let is_free = matches!(request.path(), "/healthz" | "/readyz" | "/") || request.path().starts_with("/page/");
    if !is_free && let Err(refusal) = caller.admit_request() {
        return Ok(request.error_response(refusal));
    }
    request.extensions_mut().insert(caller);
    next.call(request).await
}

/// Says when a connection will close after its reply, so that the client's next request does not race with that.
///
/// actix closes one without saying so after a request for another protocol, which Java's client makes by default.
pub(super) async fn announce_closing(request: ServiceRequest, next: Next<BoxBody>) -> Result<ServiceResponse, Error> {
    let is_closing = request.head().connection_type() != ConnectionType::KeepAlive;
    let mut response = next.call(request).await?;
    // HTTP/1.0 has no chunks, so there a stream ends by closing the connection.
    let is_unframed =
        response.request().version() < Version::HTTP_11 && response.response().body().size() == BodySize::Stream;
    response.response_mut().head_mut().no_chunking(is_unframed);
    if is_closing || is_unframed {
        response.response_mut().head_mut().set_connection_type(ConnectionType::Close);
    }
    Ok(response)
}

/// Makes every error a problem, with its message in the request's language.
pub(super) async fn word_problems(
    scheduler: Data<Scheduler>,
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> Result<ServiceResponse, Error> {
    let response = next.call(request).await?.map_into_boxed_body();
    let Some(error) = response.response().error() else { return Ok(response) };
    let Some(problem) = error.as_error::<Problem>() else {
        let problem = Code::InvalidRequest.because(error);
        return Ok(response.into_response(HttpResponse::from_error(problem)));
    };
    let worded = problem.clone().in_language(&scheduler.language(&language_tag(response.request())));
    Ok(response.map_body(|_, _| BoxBody::new(worded.0.into_bytes())))
}

/// Gives the request an id, and logs and counts the reply.
pub(super) async fn observe(
    metrics: Data<Metrics>,
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> Result<ServiceResponse, Error> {
    let started = Instant::now();
    let id = request_id(&request);
    let mut response = next.call(request).await?.map_into_boxed_body();
    // The route's pattern is logged, not the path, which may hold a player's id or anything at all.
    let route = response.request().app_data::<RouteName>().map_or("other", |name| name.0);
    let status = response.status().as_u16();
    let elapsed = started.elapsed();
    metrics.count_request(route, status, elapsed);
    let problem = response.response().error().and_then(Error::as_error::<Problem>);
    let code = problem.map(|problem| problem.code.name());
    let cause = problem.and_then(|problem| problem.cause.as_deref());
    let request_id = id.to_str().unwrap_or_default();
    let method = response.request().method().as_str();
    let elapsed_us = elapsed.as_micros() as u64;
    match cause {
        None => tracing::info!(request_id, method, route, status, elapsed_us, code),
        Some(cause) => tracing::error!(request_id, method, route, status, elapsed_us, code, cause),
    }

    // Without a key the metrics are open to whoever can reach the server, and a web page must not become such a way in.
    let is_metrics = route == "/metrics" || response.request().path() == "/metrics";
    let headers = response.headers_mut();
    if is_metrics {
        headers.remove(header::ACCESS_CONTROL_ALLOW_ORIGIN);
    }
    headers.insert(REQUEST_ID, id);
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    if !headers.contains_key(header::CACHE_CONTROL) {
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    Ok(response)
}

/// The id that a proxy or client sent, if it is a plain one, or else a new one.
fn request_id(request: &ServiceRequest) -> HeaderValue {
    static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| AtomicU64::new(RandomState::new().hash_one(0)));
    let is_plain = |id: &&HeaderValue| {
        (1..=64).contains(&id.len())
            && id.as_bytes().iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte))
    };
    request.headers().get(REQUEST_ID).filter(is_plain).cloned().unwrap_or_else(|| NEXT.fetch_add(1, Relaxed).into())
}
