//! The typed arguments of the handlers.

use std::future::{Ready, ready};
use std::time::Duration;

use actix_web::dev::Payload;
use actix_web::http::{Method, header};
use actix_web::web::{Bytes, BytesMut};
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use futures_util::future::LocalBoxFuture;
use futures_util::{FutureExt, StreamExt};

use crate::api::{Code, Fields, Problem, Request};
use crate::server::caller::Caller;
use crate::server::database::Database;

const MOST_BODY_BYTES: usize = 16 << 10;
const BODY_TIME: Duration = Duration::from_secs(10);

/// A request's fields, from its query string and its body.
pub(crate) struct Input<T>(pub(crate) T);

/// Fields whose faults are reported only after the caller has been authorised.
pub(crate) type Deferred<T> = Result<Input<T>, Problem>;

impl<T: Request> FromRequest for Input<T> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        Box::pin(Fields::from_request(request, payload).map(|fields| T::from_fields(fields?).map(Self)))
    }
}

impl FromRequest for Fields {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let (request, payload) = (request.clone(), payload.take());
        Box::pin(async move {
            let bytes = read_body(&request, payload).await?;
            // This follows a byte order mark, since some Windows tools write UTF-16.
            let (body, _, false) = encoding_rs::UTF_8.decode(&bytes) else {
                return Err(Code::InvalidRequest.because("the body is not valid text: send JSON in UTF-8"));
            };
            // A cache knows a GET by its URL alone, and would give everyone the answer to one client's body.
            if matches!(*request.method(), Method::GET | Method::HEAD) && !Self::read("", body.as_bytes())?.is_empty() {
                return Err(Code::InvalidRequest
                    .because("a GET cannot have fields in its body: put them in the URL, or use POST"));
            }
            let fields = Self::read(request.query_string(), body.as_bytes())?;
            request.extensions_mut().insert(LanguageTag(fields.language_tag().to_owned()));
            Ok(fields)
        })
    }
}

struct LanguageTag(String);

/// A request's `lang`. If it was refused before its body was read, only the query string counts.
pub(super) fn language_tag(request: &HttpRequest) -> String {
    let in_query = || Some(Fields::read(request.query_string(), b"").ok()?.language_tag().to_owned());
    request.extensions().get::<LanguageTag>().map(|tag| tag.0.clone()).or_else(in_query).unwrap_or_default()
}

/// The guard has left it there.
impl FromRequest for Caller {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(request.extensions().get().cloned().ok_or_else(|| Problem::internal("the caller was not identified")))
    }
}

impl FromRequest for Database {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let disabled =
            || Code::StoreDisabled.because("this server keeps no records: it was started with `--database none`");
        ready(request.app_data().cloned().ok_or_else(disabled))
    }
}

pub(super) async fn read_body(request: &HttpRequest, mut payload: Payload) -> Result<Bytes, Problem> {
    let too_large = || Code::PayloadTooLarge.because("the body is over 16 KiB, which no request needs: send less");
    let declared = request.headers().get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    if declared.is_some_and(|length: usize| length > MOST_BODY_BYTES) {
        return Err(too_large());
    }
    let read = async {
        let mut body = BytesMut::new();
        while let Some(chunk) = payload.next().await {
            let chunk = chunk.map_err(|error| Code::InvalidRequest.because(format!("the body is broken: {error}")))?;
            if body.len() + chunk.len() > MOST_BODY_BYTES {
                return Err(too_large());
            }
            body.extend_from_slice(&chunk);
        }
        Ok(body.freeze())
    };
    let too_slow = |_| Code::RequestTimeout.because("the body did not arrive within 10 s: send it in one go");
    tokio::time::timeout(BODY_TIME, read).await.map_err(too_slow)?
}
