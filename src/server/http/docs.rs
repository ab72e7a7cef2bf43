//! The spec, and Swagger UI from inside the binary.

use std::sync::Arc;

use actix_web::web::Path;
use actix_web::{HttpRequest, HttpResponse};
use utoipa_swagger_ui::Config;

use super::reply::{Reply, cacheable, not_found};
use super::spec::openapi;
use crate::api::Problem;

pub(super) async fn spec() -> HttpResponse {
    HttpResponse::Ok().content_type("application/json").body(openapi())
}

/// The page is served with and without a slash at the end, and maybe behind a prefix, so its base is relative.
pub(super) async fn index(request: HttpRequest) -> HttpResponse {
    let base = if request.path().ends_with('/') { "./" } else { "docs/" };
    HttpResponse::Ok()
        .content_type("text/html; charset=utf-8")
        .body(include_str!("../../../page/docs.html").replace("{base}", base))
}

pub(super) async fn file(request: HttpRequest, name: Path<String>) -> Reply<HttpResponse> {
    if *name == "start.js" {
        return Ok(HttpResponse::Ok()
            .content_type("text/javascript; charset=utf-8")
            .body(include_str!("../../../page/docs.js")));
    }
    // The configuration is for Swagger UI's own page, which old links may still name.
    let config = Config::from("../openapi.json").validator_url("none").use_base_layout();
    match utoipa_swagger_ui::serve(&name, Arc::new(config)).map_err(Problem::internal)? {
        Some(file) => Ok(cacheable(&file.content_type, file.bytes)),
        None => not_found(request).await,
    }
}
