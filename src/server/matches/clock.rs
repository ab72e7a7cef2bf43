//! Ending the matches whose time has run out, without waiting for anyone to ask about them.

use std::time::Duration;

use futures_util::future::try_join_all;

use super::downtime::Downtime;
use super::store::Matches;
use super::stored::{MatchId, StoredMatch};
use crate::api::Result;
use crate::server::database::{Database, params};
use crate::server::players::Player;
use crate::server::time::Time;

/// How often the clocks are looked at.
pub(crate) const TICK: Duration = Duration::from_millis(500);

/// How many matches one transaction ends, and how many such transactions run side by side.
const BATCH: usize = 25;
const BATCHES: usize = 6;

pub(crate) async fn run_clocks(database: &Database) -> Result<()> {
    loop {
        let look = database.read("overdue", async |tx| {
            let (downtime, now) = (Downtime::read(tx).await?, Time::now());
            let earliest: Option<Time> =
                tx.value("SELECT min(due) FROM matches WHERE due IS NOT NULL", params![]).await?;
            let select = "SELECT id FROM matches WHERE due <= $1 ORDER BY due LIMIT $2";
            let overdue = tx.column(select, params![now - downtime.until(now), BATCH * BATCHES]).await?;
            Ok((earliest.is_some() && downtime.needs_beat(now), overdue))
        });
        let (needs_beat, overdue) = look.await?;
        if needs_beat {
            beat(database).await?;
        }
        try_join_all(overdue.chunks(BATCH).map(|ids| end_if_overdue(database, ids.to_vec()))).await?;
        if overdue.len() < BATCH * BATCHES {
            return Ok(());
        }
    }
}

/// Records that a move could be taken now. It must fail whenever a move would, as on a full disk or a locked table.
async fn beat(database: &Database) -> Result<()> {
    database.ping().await?;
    let beaten = database.write("beat", async |tx| {
        if tx.is_postgres() {
            tx.execute("LOCK TABLE matches, seats, events, players, tokens IN ROW EXCLUSIVE MODE", params![])?;
        }
        Downtime::read(tx).await?.beat(tx, Time::now())
    });
    beaten.await
}

/// Returns the matches as they then are.
pub(super) async fn end_if_overdue(database: &Database, ids: Vec<MatchId>) -> Result<Vec<StoredMatch>> {
    let ended = database.write("run_clock", async move |tx| {
        let matches = Matches::lock(tx, &ids).await?;
        Player::lock_all(tx, matches.by_id.values().flat_map(StoredMatch::players))?;
        let mut saved = Vec::new();
        for id in &ids {
            saved.push(matches.save(tx, matches.edit(id)?).await?);
        }
        Ok(saved)
    });
    ended.await
}
