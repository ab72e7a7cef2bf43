//! The playable page: the files in `page/`, from inside the binary.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use actix_web::http::header;
use actix_web::{HttpRequest, HttpResponse, Responder, web};
use include_dir::{Dir, DirEntry, include_dir};

use super::asset::{Asset, CSS, HTML, JAVASCRIPT};
use super::reply::{Reply, not_found};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

pub(super) async fn index(request: HttpRequest) -> impl Responder {
    static INDEX: LazyLock<Asset> = LazyLock::new(|| Asset::new(HTML, include_str!("../../../page/index.html")));
    (INDEX.respond_to(&request).customize())
        .insert_header((header::CONTENT_SECURITY_POLICY, POLICY))
        .insert_header((header::REFERRER_POLICY, "no-referrer"))
}

pub(super) async fn file(request: HttpRequest, name: web::Path<String>) -> Reply<HttpResponse> {
    static FILES: LazyLock<HashMap<&Path, Asset>> = LazyLock::new(|| assets_in(&FOLDER).into_iter().collect());
    match FILES.get(Path::new(name.as_str())) {
        Some(asset) => Ok(asset.respond_to(&request)),
        None => not_found(request).await,
    }
}

fn assets_in(folder: &'static Dir<'static>) -> Vec<(&'static Path, Asset)> {
    let assets = |entry: &'static DirEntry<'static>| match entry {
        DirEntry::Dir(folder) => assets_in(folder),
        DirEntry::File(file) => {
            Vec::from_iter(content_type(file.path()).map(|kind| (file.path(), Asset::new(kind, file.contents()))))
        }
    };
    folder.entries().iter().flat_map(assets).collect()
}

/// Other files are not served. That includes HTML, which has routes of its own that add its policy.
fn content_type(path: &Path) -> Option<&'static str> {
    match path.extension()?.to_str()? {
        "js" => Some(JAVASCRIPT),
        "css" => Some(CSS),
        "svg" => Some("image/svg+xml"),
        "json" => Some("application/json"),
        _ => None,
    }
}
