//! A match as a stream of Server-Sent Events.

use std::time::Duration;

use actix_web::HttpResponse;
use actix_web::http::header;
use actix_web::web::Bytes;
use futures_util::{StreamExt, stream};

use crate::server::matchplay::Stage;
use crate::server::service::{Viewer, Watcher};
use crate::server::store::StoredMatch;
use crate::server::wire::MatchReply;

/// Most proxies close a stream that has been silent for a minute.
const HEARTBEAT: Duration = Duration::from_secs(45);

/// The match now and after each change, up to its end. `last_seen` is the version that a returning client has.
pub(super) fn respond(watcher: Watcher, viewer: Viewer, last_seen: Option<i64>) -> HttpResponse {
    let is_over = |watcher: &Watcher| watcher.current().play.state.stage() == Stage::Finished;
    // Only this makes an `EventSource` stop coming back.
    if is_over(&watcher) && last_seen == Some(watcher.current().play.version) {
        return HttpResponse::NoContent().finish();
    }
    let first = event(watcher.current(), &viewer);
    let rest = stream::unfold((watcher, viewer), move |(mut watcher, viewer)| async move {
        if is_over(&watcher) {
            return None;
        }
        let bytes = match tokio::time::timeout(HEARTBEAT, watcher.next()).await {
            Ok(stored) => event(stored?, &viewer),
            Err(_) => Ok(Bytes::from_static(b":\n\n")),
        };
        Some((bytes, (watcher, viewer)))
    });
    HttpResponse::Ok()
        .content_type("text/event-stream")
        .insert_header((header::CACHE_CONTROL, "no-store, no-transform"))
        .insert_header(("x-accel-buffering", "no"))
        .streaming(stream::iter([first]).chain(rest))
}

/// JSON has no line breaks, whatever the names are, so it is one line of data.
fn event(stored: &StoredMatch, viewer: &Viewer) -> serde_json::Result<Bytes> {
    let data = serde_json::to_string(&MatchReply::new(stored, viewer))?;
    Ok(format!("id: {}\ndata: {data}\n\n", stored.play.version).into())
}
