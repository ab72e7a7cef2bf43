//! Problems and files as HTTP responses.

use actix_web::http::{StatusCode, header};
use actix_web::web::{Bytes, Json};
use actix_web::{HttpRequest, HttpResponse, ResponseError};

use crate::api::{Code, Problem};
use crate::engine::notation::quoted;

pub(super) type Reply<T> = Result<T, Problem>;

impl ResponseError for Problem {
    fn status_code(&self) -> StatusCode {
        StatusCode::from_u16(self.code.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status_code());
        if let Some(wait) = self.retry_after {
            response.insert_header((header::RETRY_AFTER, wait.as_secs_f64().ceil().max(1.0) as u64));
        }
        match self.status_code() {
            StatusCode::UNAUTHORIZED => _ = response.insert_header((header::WWW_AUTHENTICATE, "Bearer")),
            // The rest of the body is not worth waiting for.
            StatusCode::REQUEST_TIMEOUT | StatusCode::PAYLOAD_TOO_LARGE => _ = response.force_close(),
            _ => {}
        }
        response.content_type(Problem::CONTENT_TYPE).json(self)
    }
}

pub(super) async fn not_found(request: HttpRequest) -> Reply<HttpResponse> {
    Err(Code::NotFound.because(format!("there is nothing at {}: /docs lists the routes", quoted(request.path()))))
}

/// The reply to a PUT: 201 if it made something new, and otherwise 200.
pub(crate) const fn created_if<T>(is_new: bool, reply: T) -> (Json<T>, StatusCode) {
    (Json(reply), if is_new { StatusCode::CREATED } else { StatusCode::OK })
}

/// A reply that depends on its URL alone, and so may be kept for a day.
pub(super) fn cacheable(content_type: &str, body: impl Into<Vec<u8>>) -> HttpResponse {
    // actix copies a body that has spare capacity into the connection's buffer, which then stays that large.
    let body = Bytes::from(body.into().into_boxed_slice());
    HttpResponse::Ok()
        .content_type(content_type)
        .insert_header((header::CACHE_CONTROL, "public, max-age=86400"))
        .body(body)
}
