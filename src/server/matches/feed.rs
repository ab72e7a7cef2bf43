//! One feed of the events of all a caller's matches, which can be resumed from any point.

use actix_web::HttpRequest;
use actix_web::web::Json;
use futures_util::future::try_join3;
use serde::Serialize;
use tokio::time::{Instant, timeout_at};
use utoipa::ToSchema;

use super::events::{self, Event, Topic};
use super::watch::{Count, subscribers, wait_time};
use super::{MatchReply, Viewer};
use crate::api::{Between, Code, Field, Kind, Result, request};
use crate::server::database::{Database, params};
use crate::server::http::Deferred;
use crate::server::players::{GroupId, Visitor};
use crate::server::time::Time;

request! {
    /// Which events.
    #[example({"after": "0"})]
    EventsRequest {
        /// The `next` of the last reply, or the `id` of the last event that you dealt with. `0` starts at the oldest
        /// event that is kept. If absent, there are no events and `next` is the present.
        after: Option<Cursor>,
        /// How long to wait for a first event. If absent, 0. More than 25000 counts as 25000.
        wait_ms: Option<Count>,
        /// The most events. If absent, 100.
        limit: Option<Between<1, 1000>>,
        /// With the operator's key: only the events of this group's matches.
        group: Option<GroupId>,
    }
}

#[derive(Debug, Clone, Copy)]
struct Cursor(i64);

impl Kind for Cursor {
    fn read(field: Field) -> Result<Self> {
        let number = field.value.as_str().map_or_else(|| field.value.as_i64(), |text| text.trim().parse().ok());
        number
            .filter(|&number| number >= 0)
            .map(Self)
            .ok_or_else(|| field.invalid("must be 0, or the `next` of an earlier reply"))
    }
}

/// Some events, and where to go on from.
#[derive(Serialize, ToSchema)]
pub(super) struct EventsReply {
    /// Oldest first.
    events: Vec<EventReply>,
    /// Send it as `after` in the next request, even if there were no events.
    next: String,
}

/// One change to a match.
#[derive(Serialize, ToSchema)]
#[schema(as = MatchEvent)]
struct EventReply {
    /// It can also be sent as `after`, to go on from this event.
    id: String,
    /// `match_created`, `match_started`, `move` or `match_finished`. More may be added.
    r#type: &'static str,
    #[schema(value_type = String, format = DateTime)]
    at: Time,
    /// The match as this change left it.
    r#match: MatchReply,
}

/// Follow the events of all your matches
///
/// A player's token gets that player's events, and the operator's key gets everyone's. Send each reply's `next` as
/// `after`, and you get every event once and in order, even across restarts. Events are kept for 7 days.
#[utoipa::path(get, path = "/v1/events", tag = "matches", security(("bearer" = [])),
    responses((status = 200, description = "The events", body = EventsReply)))]
pub(super) async fn list_events(
    visitor: Visitor,
    http: HttpRequest,
    request: Deferred<EventsRequest>,
) -> Result<Json<EventsReply>> {
    let EventsRequest { after, wait_ms, limit, group } = visitor.require_token_or_key().and(request)?.0;
    visitor.require_key_for("`group`", group.is_some())?;
    let topic = visitor.player.clone().map(Topic::Player).or(group.map(Topic::Group)).unwrap_or(Topic::All);
    let wait = wait_time(wait_ms.filter(|_| after.is_some()).map_or(0, |wait| wait.0));
    let _permit = if wait.is_zero() { None } else { visitor.caller.admit_watcher()? };

    // Subscribing first means that no event can fall between a read and the wait that follows it.
    let mut subscription = (!wait.is_zero()).then(|| subscribers(&http).subscribe(topic.clone()));
    let deadline = Instant::now() + wait;
    let limit = limit.map_or(100, |limit| limit.0 as usize);
    let (mut events, mut next) = page(&visitor.database, topic.clone(), after.map(|after| after.0), limit).await?;
    while events.is_empty()
        && let Some(subscription) = &mut subscription
        && let Ok(Some(_)) = timeout_at(deadline, subscription.events.recv()).await
    {
        (events, next) = page(&visitor.database, topic.clone(), Some(next), limit).await?;
    }

    let viewer = Viewer::new(&visitor, visitor.player.clone());
    let show = |event: Event| EventReply {
        id: event.number.to_string(),
        r#type: event.kind.name(),
        at: event.at,
        r#match: viewer.show(&event.stored),
    };
    Ok(Json(EventsReply { events: events.into_iter().map(show).collect(), next: next.to_string() }))
}

/// The events after a cursor, and the next cursor.
pub(crate) async fn page(
    database: &Database,
    topic: Topic,
    after: Option<i64>,
    limit: usize,
) -> Result<(Vec<Event>, i64)> {
    events::number_new_events(database).await?;
    let read = database.read("feed", async move |tx| {
        let oldest = tx.value::<i64>("SELECT min(number) FROM events", params![]);
        let events = events::read(tx, Some(&topic), after.unwrap_or(i64::MAX), limit);
        let (oldest, latest, events) = try_join3(oldest, events::latest(tx), events).await?;
        if after.is_some_and(|after| after != 0 && !(oldest - 1..=latest).contains(&after)) {
            return Err(Code::CursorExpired.because(
                "the events that follow this cursor are no longer kept: get a new one without `after`, and then list the matches again",
            ));
        }
        // The cursor also passes other people's events, so that a quiet feed's cursor does not expire.
        let next = events.last().filter(|_| events.len() == limit).map_or(latest, |event| event.number);
        Ok((events, next))
    });
    read.await
}
