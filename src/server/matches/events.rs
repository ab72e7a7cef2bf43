//! The log of every change to every match.
//!
//! An event is written in the same transaction as its change, and has a number that is its place in the log. In
//! PostgreSQL, transactions commit in any order, and a reader who had passed a number would miss a late commit below
//! it. So there an event gets its number only after it has been committed, in a step of its own.

use std::time::{Duration, Instant};

use serde::Deserialize;
use tokio::sync::Mutex;

use super::rules::{Stage, State};
use super::store::Matches;
use super::stored::{MatchId, Seat, StoredMatch};
use crate::api::Result;
use crate::engine::rules::Side;
use crate::server::database::{Database, Transaction, insert, params};
use crate::server::players::{GroupId, PlayerId};
use crate::server::time::Time;

const KEPT_FOR: Duration = Duration::from_hours(7 * 24);

/// The most events that one transaction deletes or changes.
const STEP: usize = 500;

/// Whatever changes events that exist already takes this lock.
const LOCK: &str = "events";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum EventType {
    MatchCreated,
    MatchStarted,
    Move,
    MatchFinished,
    /// A finished match gained a rematch or lost a player. Only the match's own watchers hear of this.
    Changed,
}

impl EventType {
    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::MatchCreated => "match_created",
            Self::MatchStarted => "match_started",
            Self::Move => "move",
            Self::MatchFinished => "match_finished",
            Self::Changed => "changed",
        }
    }
}

#[derive(Deserialize)]
struct EventRow {
    number: i64,
    r#type: EventType,
    at: Time,
    match_id: MatchId,
    version: i64,
    plies: usize,
    due: Option<Time>,
    free_side: Option<Side>,
}

/// The events that someone follows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Match(MatchId),
    Player(PlayerId),
    Group(GroupId),
    All,
}

pub(crate) struct Event {
    pub(super) number: i64,
    pub(super) kind: EventType,
    pub(super) at: Time,
    /// The match as this change left it.
    pub(super) stored: StoredMatch,
}

impl Event {
    pub(super) fn topics(&self) -> Vec<Topic> {
        let players = self.stored.players().cloned().map(Topic::Player);
        let feeds = players.chain(self.stored.terms.group.clone().map(Topic::Group)).chain([Topic::All]);
        feeds.filter(|_| self.kind != EventType::Changed).chain([Topic::Match(self.stored.id.clone())]).collect()
    }
}

/// Records a change, unless it is one that nobody can see.
pub(super) fn record(tx: &dyn Transaction, before: Option<&StoredMatch>, after: &StoredMatch, now: Time) -> Result<()> {
    let kind = match (before.map(|before| before.play.state.stage()), after.play.state.stage()) {
        _ if before.is_some_and(|before| before.play.version == after.play.version) => return Ok(()),
        (Some(Stage::Finished), _) => EventType::Changed,
        (_, Stage::Finished) => EventType::MatchFinished,
        (Some(Stage::Playing), _) => EventType::Move,
        (_, Stage::Playing) => EventType::MatchStarted,
        (_, Stage::Waiting) => EventType::MatchCreated,
    };
    let in_feeds = Some(after).filter(|_| kind != EventType::Changed);
    insert!(
        tx,
        events {
            type: kind.name(),
            at: now,
            match_id: &after.id,
            version: after.play.version,
            plies: after.play.game.moves().len(),
            due: after.play.state.due(),
            free_side: after.free_side().map(Side::name),
            red_id: in_feeds.and_then(|stored| stored.player(Side::Red)),
            blue_id: in_feeds.and_then(|stored| stored.player(Side::Blue)),
            group_id: in_feeds.and_then(|stored| stored.terms.group.as_ref()),
        }
    )
}

/// The events that follow a number, oldest first. Without a topic, that is all of them, of every type.
pub(super) async fn read(tx: &dyn Transaction, topic: Option<&Topic>, after: i64, limit: usize) -> Result<Vec<Event>> {
    let run = |condition| format!("SELECT * FROM events WHERE {condition} number > $1 ORDER BY number LIMIT $2");
    let (select, id) = match topic {
        None => (run(""), params![]),
        Some(Topic::All) => (run("type <> 'changed' AND"), params![]),
        Some(Topic::Match(id)) => (run("match_id = $3 AND"), params![id]),
        Some(Topic::Group(id)) => (run("group_id = $3 AND"), params![id]),
        Some(Topic::Player(id)) => {
            let [red, blue] = ["red_id = $3 AND", "blue_id = $3 AND"].map(run);
            (
                format!(
                    "SELECT * FROM ({red}) AS red UNION ALL SELECT * FROM ({blue}) AS blue ORDER BY number LIMIT $2"
                ),
                params![id],
            )
        }
    };
    let rows: Vec<EventRow> = tx.all(&select, [params![after, limit], id].concat()).await?;
    if rows.is_empty() {
        return Ok(Vec::new());
    }
    let matches = Matches::read(tx, rows.iter().map(|row| &row.match_id)).await?;
    rows.into_iter()
        .map(|row| {
            Ok(Event {
                stored: row.rewind(matches.get(&row.match_id)?),
                number: row.number,
                kind: row.r#type,
                at: row.at,
            })
        })
        .collect()
}

impl EventRow {
    /// Takes a match back to this event. Names stay as they are today, so an erased one is gone from old events too.
    fn rewind(&self, mut stored: StoredMatch) -> StoredMatch {
        stored.play.game = stored.play.game_before(self.plies + 1);
        stored.play.version = self.version;
        stored.play.state = match (self.r#type, self.due) {
            (EventType::MatchCreated, Some(expires)) => State::Waiting { expires },
            (EventType::MatchStarted | EventType::Move, deadline) => State::Playing { deadline },
            _ => stored.play.state,
        };
        if let Some(side) = self.free_side {
            stored.seats[side as usize] = Seat::Free;
        }
        stored.rematch.take_if(|_| self.r#type != EventType::Changed);
        stored
    }
}

/// The number of the newest event.
pub(super) async fn latest(tx: &dyn Transaction) -> Result<i64> {
    tx.value("SELECT max(number) FROM events", params![]).await
}

/// Makes sure that every event that has been committed by now has its number.
pub(super) async fn number_new_events(database: &Database) -> Result<()> {
    /// When this process last began a numbering that succeeded. Callers who came before then can rely on that one.
    static LAST_BEGUN: Mutex<Option<Instant>> = Mutex::const_new(None);
    const UNNUMBERED: &str = "FROM events WHERE number IS NULL ORDER BY arrival";

    let asked = Some(Instant::now());
    let any = async |tx: &dyn Transaction| tx.rows(&format!("SELECT arrival {UNNUMBERED} LIMIT 1"), params![]).await;
    if !database.is_postgres() || database.read("unnumbered", any).await?.is_empty() {
        return Ok(());
    }
    let mut last_begun = LAST_BEGUN.lock().await;
    if *last_begun <= asked {
        let begun = Instant::now();
        let update = format!(
            "UPDATE events SET number = (SELECT max(number) FROM events) + place \
             FROM unnest(ARRAY(SELECT arrival {UNNUMBERED})) WITH ORDINALITY AS new (arrival, place) \
             WHERE events.arrival = new.arrival"
        );
        database
            .write("number_events", async move |tx| tx.lock_name(LOCK).and_then(|()| tx.execute(&update, params![])))
            .await?;
        *last_begun = Some(begun);
    }
    Ok(())
}

/// Takes some of an erased player's events out of their feed, and returns whether there were any.
pub(super) async fn forget_some(tx: &dyn Transaction, player: &PlayerId) -> Result<bool> {
    tx.lock_name(LOCK)?;
    let key = if tx.is_postgres() { "arrival" } else { "number" };
    for column in ["red_id", "blue_id"] {
        let some = format!("SELECT {key} FROM events WHERE {column} = $1 LIMIT {STEP}");
        let update = format!("UPDATE events SET {column} = NULL WHERE {key} IN ({some}) RETURNING {key}");
        if !tx.rows(&update, params![player]).await?.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Events are deleted from the oldest on, so that those that are kept have no gaps. The newest always stays.
pub(crate) async fn delete_old_events(database: &Database) -> Result<()> {
    #[derive(Deserialize)]
    struct Oldest {
        number: i64,
        at: Time,
    }
    let select =
        "SELECT number, at FROM events WHERE number < (SELECT max(number) FROM events) ORDER BY number LIMIT $1";
    loop {
        let oldest: Vec<Oldest> = database.read("old_events", async |tx| tx.all(select, params![STEP]).await).await?;
        let expired = oldest.into_iter().take_while(|event| event.at + KEPT_FOR < Time::now());
        let Some(Oldest { number, .. }) = expired.last() else { return Ok(()) };
        let delete = "DELETE FROM events WHERE number <= $1";
        database
            .write("delete_events", async move |tx| {
                tx.lock_name(LOCK).and_then(|()| tx.execute(delete, params![number]))
            })
            .await?;
    }
}
