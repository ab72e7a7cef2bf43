//! The spec, and Swagger UI from inside the binary.

use std::sync::Arc;

use actix_web::web::Path;
use actix_web::{HttpRequest, HttpResponse};
use utoipa_swagger_ui::{Config, SwaggerFile};

use super::reply::{Reply, cacheable, not_found};
use super::spec::openapi;
use crate::wire::Problem;

pub(super) async fn spec() -> HttpResponse {
    HttpResponse::Ok().content_type("application/json").body(openapi())
}

/// Swagger UI's own page links its files relative to `/docs/`, and this is served at `/docs`.
pub(super) async fn index() -> Reply<HttpResponse> {
    let page = swagger_file("index.html")?.ok_or_else(|| Problem::internal("Swagger UI has no index"))?;
    let page = String::from_utf8_lossy(&page.bytes);
    let page = page.replace("<title>Swagger UI</title>", r#"<title>fourinarow API</title><base href="/docs/">"#);
    Ok(HttpResponse::Ok().content_type("text/html; charset=utf-8").body(page))
}

pub(super) async fn file(request: HttpRequest, name: Path<String>) -> Reply<HttpResponse> {
    match swagger_file(&name)? {
        Some(file) => Ok(cacheable(&file.content_type, file.bytes)),
        None => not_found(request).await,
    }
}

fn swagger_file(name: &str) -> Reply<Option<SwaggerFile<'static>>> {
    // By default Swagger UI sends the spec's address to an outside validator.
    let config = Config::from("/openapi.json").validator_url("none").use_base_layout().display_request_duration(true);
    utoipa_swagger_ui::serve(name, Arc::new(config)).map_err(Problem::internal)
}
