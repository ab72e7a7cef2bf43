//! `/mcp`: hands a request to the SDK's stateless transport, which speaks the `http` crate's types and not actix's.

use std::net::SocketAddr;
use std::sync::Arc;

use actix_web::http::StatusCode;
use actix_web::web::{Data, Payload};
use actix_web::{HttpRequest, HttpResponse};
use http_body_util::{BodyExt, Full};
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService};
use serde_json::json;

use super::Settings;
use super::extract::read_body;
use super::reply::Reply;
use crate::api::Problem;
use crate::server::caller::Caller;
use crate::server::mcp::Tools;
use crate::server::scheduler::Scheduler;

pub(super) type Transport = StreamableHttpService<Tools, NeverSessionManager>;

const LOOPBACK: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

pub(super) fn transport(scheduler: &Arc<Scheduler>, settings: &Settings, address: SocketAddr) -> Transport {
    let hosts: Vec<_> = settings.allowed_hosts.iter().map(String::as_str).chain(LOOPBACK).collect();
    let has_port = |host: &str| host.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    let origins_of = |host: &&str| {
        ["http", "https"].map(|scheme| format!("{scheme}://{host}{}", if has_port(host) { "" } else { ":*" }))
    };
    let with_port = |origin: &String| match (has_port(origin), origin.starts_with("https:")) {
        (true, _) => origin.clone(),
        (false, is_secure) => format!("{origin}:{}", if is_secure { 443 } else { 80 }),
    };
    let origins = hosts.iter().flat_map(origins_of).chain(settings.cors_origins.iter().map(with_port));
    let config = StreamableHttpServerConfig::default().with_legacy_session_mode(false).with_json_response(true);
    let config = config.with_allowed_origins(origins).with_allowed_hosts(hosts.iter().copied());
    let allows_any_page = settings.cors_origins.iter().any(|origin| origin == "*");
    let config = if allows_any_page { config.disable_allowed_origins() } else { config };
    // Checking the host guards a server on loopback against DNS rebinding. One on a public address is open anyway.
    let is_open = !address.ip().is_loopback() && settings.allowed_hosts.is_empty();
    let tools = Tools::new(Arc::clone(scheduler), &settings.tools);
    Transport::new(
        move || Ok(tools.clone()),
        Arc::default(),
        if is_open { config.disable_allowed_hosts() } else { config },
    )
}

pub(super) async fn exchange(
    transport: Data<Transport>,
    caller: Caller,
    request: HttpRequest,
    payload: Payload,
) -> Reply<HttpResponse> {
    let body = match read_body(&request, payload.into_inner()).await {
        Ok(body) => body,
        Err(problem) => return Ok(json_rpc_error(actix_web::ResponseError::status_code(&problem), &problem.detail)),
    };
    let forwarded = http::Request::post("/mcp").extension(caller.client);
    let forwarded =
        request.headers().iter().fold(forwarded, |to, (name, value)| to.header(name.as_str(), value.as_bytes()));
    let (head, body) = transport.handle(forwarded.body(Full::new(body)).map_err(Problem::internal)?).await.into_parts();
    let Ok(body) = body.collect().await.map(|body| body.to_bytes());
    let status = StatusCode::from_u16(head.status.as_u16()).map_err(Problem::internal)?;
    if status.is_client_error() && !body.starts_with(b"{") {
        let cure = if status == StatusCode::FORBIDDEN { "; see --allowed-host and --cors-origin" } else { "" };
        return Ok(json_rpc_error(status, &format!("{}{cure}", String::from_utf8_lossy(&body))));
    }
    let mut response = HttpResponse::build(status);
    head.headers.iter().for_each(|(name, value)| _ = response.append_header((name.as_str(), value.as_bytes())));
    Ok(response.body(body))
}

/// The transport refuses some requests in plain text, which a client of JSON-RPC does not expect.
fn json_rpc_error(status: StatusCode, message: &str) -> HttpResponse {
    let error = json!({"jsonrpc": "2.0", "id": null, "error": {"code": -32600, "message": message}});
    HttpResponse::build(status).force_close().json(error)
}
