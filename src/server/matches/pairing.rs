//! Playing anyone: first come, first served.

use super::new_match::{NewMatch, join};
use super::rules::Stage;
use super::store::Matches;
use super::stored::{MatchId, StoredMatch};
use crate::api::Result;
use crate::engine::rules::Side;
use crate::server::database::{Transaction, params};

/// Whoever comes second is paired at once, so a pool has one match waiting, and perhaps a few that are about to end.
const MOST_CANDIDATES: usize = 20;

/// Seats the player in the oldest match that waits in the pool. If there is none, theirs waits.
pub(super) async fn pair(
    tx: &dyn Transaction,
    new: &NewMatch,
    pool: &str,
    is_by_operator: bool,
) -> Result<StoredMatch> {
    // Two callers who come at the same moment take turns here, so the second finds the match of the first.
    tx.lock_name(pool)?;
    let select = "SELECT id FROM matches WHERE pool = $1 AND state = 'waiting' ORDER BY created_at LIMIT $2";
    let ids: Vec<MatchId> = tx.column(select, params![pool, MOST_CANDIDATES]).await?;
    let matches = Matches::lock(tx, &ids).await?;
    let player = &new.players[0].1;
    for id in &ids {
        let mut stored = matches.edit(id)?;
        if stored.play.state.stage() != Stage::Waiting || !Side::ALL.iter().any(|&side| stored.seat(side).can_play()) {
            continue;
        }
        if stored.side_of(player).is_none() {
            join(tx, &mut stored, player, is_by_operator, matches.now).await?;
        }
        return matches.save(tx, stored).await;
    }
    new.create(tx, is_by_operator).await
}
