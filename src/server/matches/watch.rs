//! Reading one match, and waiting for it to change.

use std::time::Duration;

use actix_web::http::{Method, header};
use actix_web::web::{Bytes, Data, Json, Path};
use actix_web::{HttpRequest, HttpResponse};
use futures_util::{StreamExt, stream};

use super::clock::end_if_overdue;
use super::events::Topic;
use super::rules::Stage;
use super::store::Matches;
use super::stored::{MatchId, StoredMatch};
use super::subscribers::{Subscribers, Subscription};
use super::{MatchPath, MatchReply, Viewer};
use crate::api::{Between, NoFields, Result, request};
use crate::server::database::Database;
use crate::server::http::Input;
use crate::server::limits::Permit;
use crate::server::players::Visitor;

/// Load balancers give up on a silent request after 30 s or more.
const LONGEST_WAIT_MS: u32 = 25_000;

/// Most proxies close a stream that has been silent for a minute.
const KEEP_ALIVE: Duration = Duration::from_secs(45);

pub(super) type Count = Between<0, { i32::MAX as u32 }>;

pub(super) fn wait_time(milliseconds: u32) -> Duration {
    Duration::from_millis(milliseconds.min(LONGEST_WAIT_MS).into())
}

/// A match as it stands. If its time has just run out, this ends it.
pub(super) async fn current(database: &Database, id: MatchId) -> Result<StoredMatch> {
    let read = database.read("match", async move |tx| {
        let matches = Matches::read(tx, [&id]).await?;
        Ok((matches.get(&id)?, matches.now))
    });
    let (stored, now) = read.await?;
    if stored.play.state.due().is_some_and(|due| due <= now)
        && let Ok(mut ended) = end_if_overdue(database, vec![stored.id.clone()]).await
    {
        return Ok(ended.remove(0));
    }
    Ok(stored)
}

/// Follows one match through its versions.
struct Watcher {
    subscription: Subscription,
    stored: StoredMatch,
    _permit: Option<Permit>,
}

impl Watcher {
    async fn new(visitor: &Visitor, subscribers: &Data<Subscribers>, id: MatchId) -> Result<Self> {
        let permit = visitor.caller.admit_watcher()?;
        // Subscribing first means that no change can fall between the two.
        let subscription = subscribers.subscribe(Topic::Match(id.clone()));
        Ok(Self { subscription, stored: current(&visitor.database, id).await?, _permit: permit })
    }

    /// Waits for the next version. Returns `None` if the server is stopping.
    async fn advance(&mut self) -> Option<()> {
        loop {
            let event = self.subscription.events.recv().await?;
            if event.stored.play.version > self.stored.play.version {
                self.stored = event.stored.clone();
                return Some(());
            }
        }
    }

    fn is_over(&self) -> bool {
        self.stored.play.state.stage() == Stage::Finished
    }

    /// JSON has no line breaks, whatever the names are, so it is one line of data.
    fn server_sent_event(&self, viewer: &Viewer) -> serde_json::Result<Bytes> {
        let data = serde_json::to_string(&viewer.show(&self.stored))?;
        Ok(format!("id: {}\ndata: {data}\n\n", self.stored.play.version).into())
    }
}

request! {
    /// What to wait for.
    WaitRequest {
        /// The `version` that you have. The reply waits for a higher one.
        after: Option<Count>,
        /// With `after`: how long to wait before the match is sent as it is. If absent, or if more, 25000.
        wait_ms: Option<Count>,
    }
}

/// Read a match, or wait for it to change
///
/// With `after`, this is a long poll: send the `version` that you have, and call again when the reply comes. It needs
/// no token, but with one a player is told their `side`.
#[utoipa::path(get, path = "/v1/matches/{id}", tag = "matches", params(MatchPath),
    security((), ("bearer" = [])), responses((status = 200, description = "The match", body = MatchReply)))]
pub(super) async fn get_match(
    visitor: Visitor,
    http: HttpRequest,
    path: Path<MatchPath>,
    Input(request): Input<WaitRequest>,
) -> Result<Json<MatchReply>> {
    let id = MatchId::new(&path.id)?;
    let viewer = Viewer::new(&visitor, visitor.player.clone());
    let wait = wait_time(request.wait_ms.map_or(LONGEST_WAIT_MS, |wait| wait.0));
    let Some(after) = request.after.filter(|_| !wait.is_zero()) else {
        return Ok(Json(viewer.show(&current(&visitor.database, id).await?)));
    };
    let mut watcher = Watcher::new(&visitor, subscribers(&http), id).await?;
    let changed = async { while watcher.stored.play.version <= after.0.into() && watcher.advance().await.is_some() {} };
    _ = tokio::time::timeout(wait, changed).await;
    Ok(Json(viewer.show(&watcher.stored)))
}

/// Watch a match
///
/// Server-Sent Events, for an `EventSource`. Each event's data is the whole match, and its id is the `version`. The
/// first event is the match as it is, and another follows each change. The stream ends with the match.
#[utoipa::path(get, path = "/v1/matches/{id}/events", tag = "matches", params(MatchPath), security((), ("bearer" = [])),
    responses((status = 200, description = "The events", body = String, content_type = "text/event-stream"),
        (status = 204, description = "The match is over, and Last-Event-ID is its last version")))]
pub(super) async fn watch_match(
    visitor: Visitor,
    http: HttpRequest,
    path: Path<MatchPath>,
    _: Input<NoFields>,
) -> Result<HttpResponse> {
    let watcher = Watcher::new(&visitor, subscribers(&http), MatchId::new(&path.id)?).await?;
    let last_seen = http.headers().get("last-event-id").and_then(|id| id.to_str().ok()?.trim().parse().ok());
    // A 204 is what makes an `EventSource` stop reconnecting.
    if watcher.is_over() && last_seen == Some(watcher.stored.play.version) {
        return Ok(HttpResponse::NoContent().finish());
    }
    let viewer = Viewer::new(&visitor, visitor.player.clone());
    let first = watcher.server_sent_event(&viewer);
    let rest = stream::unfold((watcher, viewer), async |(mut watcher, viewer)| {
        if watcher.is_over() {
            return None;
        }
        let bytes = match tokio::time::timeout(KEEP_ALIVE, watcher.advance()).await {
            Ok(advanced) => advanced.map(|()| watcher.server_sent_event(&viewer))?,
            Err(_) => Ok(Bytes::from_static(b":\n\n")),
        };
        Some((bytes, (watcher, viewer)))
    });
    let mut response = HttpResponse::Ok();
    response
        .content_type("text/event-stream")
        .insert_header((header::CACHE_CONTROL, "no-store, no-transform"))
        .insert_header(("x-accel-buffering", "no"));
    // actix sends no body after a HEAD, but would keep the connection busy until the stream ended.
    Ok(if http.method() == Method::HEAD {
        response.finish()
    } else {
        response.streaming(stream::iter([first]).chain(rest))
    })
}

/// Only for a request that has a [`Visitor`], and so a database.
pub(super) fn subscribers(http: &HttpRequest) -> &Data<Subscribers> {
    http.app_data().expect("a server with a database has subscribers")
}
