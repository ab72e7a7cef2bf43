//! A file from inside the binary, sent compressed and only when the browser does not have it already.

use std::io::Read;

use actix_web::http::header::{self, AcceptEncoding, ETag, Encoding, EntityTag, IfNoneMatch};
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use flate2::Compression;
use flate2::bufread::GzEncoder;
use sha2::{Digest, Sha256};

pub(super) const HTML: &str = "text/html; charset=utf-8";
pub(super) const JAVASCRIPT: &str = "text/javascript; charset=utf-8";
pub(super) const CSS: &str = "text/css; charset=utf-8";

/// Making one compresses it, so keep it in a static.
pub(super) struct Asset {
    content_type: &'static str,
    tag: EntityTag,
    plain: Bytes,
    gzipped: Bytes,
}

impl Asset {
    pub(super) fn new(content_type: &'static str, content: impl Into<Bytes>) -> Self {
        let plain: Bytes = content.into();
        let mut gzipped = Vec::new();
        GzEncoder::new(&plain[..], Compression::default()).read_to_end(&mut gzipped).expect("memory can be read");
        // The tag is weak because both encodings share it.
        let tag = EntityTag::new_weak(hex::encode(&Sha256::digest(&plain)[..12]));
        Self { content_type, tag, plain, gzipped: gzipped.into_boxed_slice().into() }
    }

    pub(super) fn respond_to(&self, request: &HttpRequest) -> HttpResponse {
        let is_cached = request.get_header().is_some_and(|known| match known {
            IfNoneMatch::Any => true,
            IfNoneMatch::Items(tags) => tags.iter().any(|tag| tag.weak_eq(&self.tag)),
        });
        let mut response = if is_cached { HttpResponse::NotModified() } else { HttpResponse::Ok() };
        // A browser asks each time, so that it never mixes the files of two releases.
        response
            .insert_header((header::CACHE_CONTROL, "no-cache"))
            .insert_header((header::VARY, "Accept-Encoding"))
            .insert_header(ETag(self.tag.clone()));
        if is_cached {
            return response.finish();
        }
        response.content_type(self.content_type);
        let offered = [Encoding::gzip(), Encoding::identity()];
        let chosen = request.get_header().and_then(|accepted: AcceptEncoding| accepted.negotiate(offered.iter()));
        if chosen == Some(Encoding::gzip()) {
            response.insert_header((header::CONTENT_ENCODING, "gzip")).body(self.gzipped.clone())
        } else {
            response.body(self.plain.clone())
        }
    }
}
