//! Taking an erased player out of their matches. Their opponents keep the results.

use super::actions::change;
use super::rows;
use crate::server::matchplay::Stage;
use crate::server::store::sql::{Sql, values};
use crate::server::store::{MatchId, PlayerId, Result, Store, StoreError};

/// The most matches or opponents that one transaction deals with.
const STEP: i64 = 20;

impl Store {
    /// Resigns the unfinished matches of a player who is being erased, each in a transaction of its own.
    pub(in crate::server::store) fn forfeit(&self, player: &PlayerId) -> Result<()> {
        let open = "SELECT match_id FROM seats JOIN players ON id = player_id \
                    WHERE player_id = $1 AND state IN ('waiting', 'playing') AND clearing = 'all'";
        for id in self.0.read(|sql| sql.column::<MatchId>(open, values![player]))? {
            let player = player.clone();
            // If it has ended meanwhile, there is nothing to resign.
            let _ = self.0.write(move |sql| {
                change(sql, &id, |_, stored, _| {
                    Ok(stored.side_of(&player).map_or(Ok(()), |side| Ok(stored.play.resign(side)?)))
                })
            })?;
        }
        Ok(())
    }
}

/// Takes a step in removing a player whose matches are all finished, and tells whether there was anything to do.
pub(in crate::server::store) fn forget_some(sql: &mut dyn Sql, player: &PlayerId) -> Result<bool> {
    if sql
        .row(
            "SELECT match_id FROM seats WHERE player_id = $1 AND state IN ('waiting', 'playing') LIMIT 1",
            values![player],
        )?
        .is_some()
    {
        // A reset has been overtaken by an erasure, which has yet to forfeit these.
        return Err(StoreError::Clearing);
    }
    let opponents = "SELECT opponent_id FROM tallies WHERE player_id = $1 LIMIT $2";
    let opponents = sql.column::<String>(opponents, values![player, STEP])?;
    for opponent in &opponents {
        for pair in [values![player, opponent], values![opponent, player]] {
            sql.run("DELETE FROM tallies WHERE player_id = $1 AND opponent_id = $2", pair)?;
        }
    }

    let mut ids = sql.column::<MatchId>(
        "SELECT match_id FROM seats WHERE player_id = $1 AND state = 'finished' LIMIT $2",
        values![player, STEP],
    )?;
    ids.sort();
    let locked = ids.iter().map(|id| rows::lock(sql, id)).collect::<Result<Vec<_>>>()?;
    for mut stored in locked.into_iter().flatten() {
        let vacate = "UPDATE seats SET player_id = nullif(player_id, $2), opponent_id = NULL WHERE match_id = $1";
        sql.run(vacate, values![&stored.id, player])?;
        sql.run("UPDATE matches SET request_key = NULL, request_hash = NULL WHERE id = $1", values![&stored.id])?;
        stored.play.touch();
        rows::save(sql, &stored, Stage::Finished)?;
    }
    Ok(!opponents.is_empty() || !ids.is_empty())
}
