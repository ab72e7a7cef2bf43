//! Swagger UI, from inside the binary.

use std::sync::{Arc, LazyLock};

use actix_web::web::Path;
use actix_web::{HttpRequest, HttpResponse};

use super::asset::{Asset, CSS, HTML, JAVASCRIPT};
use super::reply::{Reply, not_found};

/// The page is served with and without a slash at the end, and maybe behind a prefix, so its base is relative.
pub(super) async fn index(request: HttpRequest) -> HttpResponse {
    static WITH_SLASH: LazyLock<Asset> = LazyLock::new(|| page_based_at("./"));
    static WITHOUT_SLASH: LazyLock<Asset> = LazyLock::new(|| page_based_at("docs/"));
    if request.path().ends_with('/') { &WITH_SLASH } else { &WITHOUT_SLASH }.respond_to(&request)
}

fn page_based_at(base: &str) -> Asset {
    Asset::new(HTML, include_str!("../../../page/docs.html").replace("{base}", base))
}

pub(super) async fn file(request: HttpRequest, name: Path<String>) -> Reply<HttpResponse> {
    static START: LazyLock<Asset> = LazyLock::new(|| Asset::new(JAVASCRIPT, include_str!("../../../page/docs.js")));
    static SCRIPT: LazyLock<Asset> = LazyLock::new(|| swagger_file(JAVASCRIPT, "swagger-ui-bundle.js"));
    static STYLE: LazyLock<Asset> = LazyLock::new(|| swagger_file(CSS, "swagger-ui.css"));
    let asset = match name.as_str() {
        "start.js" => &START,
        "swagger-ui-bundle.js" => &SCRIPT,
        "swagger-ui.css" => &STYLE,
        _ => return not_found(request).await,
    };
    Ok(asset.respond_to(&request))
}

fn swagger_file(content_type: &'static str, name: &str) -> Asset {
    let file = utoipa_swagger_ui::serve(name, Arc::default()).ok().flatten().expect("Swagger UI has this file");
    Asset::new(content_type, file.bytes.into_owned())
}
