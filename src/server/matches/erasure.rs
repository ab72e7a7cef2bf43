//! Taking an erased player out of their matches. Their opponents keep the results.

use super::events;
use super::rules::Stage;
use super::store::Matches;
use super::stored::{MatchId, Seat, StoredMatch};
use crate::api::Result;
use crate::server::database::{Transaction, params};
use crate::server::players::{Player, PlayerId};

/// The most matches or opponents that one transaction deals with.
const STEP: usize = 20;

/// Takes one step, and returns whether there was anything to do.
pub(crate) async fn forget_some(tx: &dyn Transaction, player: &PlayerId) -> Result<bool> {
    // The unfinished matches go first, so that the opponents need not wait.
    for states in ["'offered', 'waiting', 'playing'", "'finished'"] {
        let select = format!("SELECT match_id FROM seats WHERE player_id = $1 AND state IN ({states}) LIMIT {STEP}");
        let ids = tx.column(&select, params![player]).await?;
        if !ids.is_empty() {
            return leave(tx, player, &ids).await.map(|()| true);
        }
    }
    let select = format!("SELECT opponent_id FROM tallies WHERE player_id = $1 LIMIT {STEP}");
    let opponents: Vec<PlayerId> = tx.column(&select, params![player]).await?;
    for pair in opponents.iter().flat_map(|opponent| [params![player, opponent], params![opponent, player]]) {
        tx.execute("DELETE FROM tallies WHERE player_id = $1 AND opponent_id = $2", pair)?;
    }
    Ok(!opponents.is_empty() || events::forget_some(tx, player).await?)
}

/// Resigns the matches that are unfinished, and empties the player's seat in the others.
async fn leave(tx: &dyn Transaction, player: &PlayerId, ids: &[MatchId]) -> Result<()> {
    let matches = Matches::lock(tx, ids).await?;
    Player::lock_all(tx, matches.by_id.values().flat_map(StoredMatch::players))?;
    for id in ids {
        let mut stored = matches.edit(id)?;
        let Some(side) = stored.side_of(player) else { continue };
        if matches.by_id[id].play.state.stage() == Stage::Finished {
            stored.seats[side as usize] = Seat::Erased;
            stored.play.touch();
            tx.execute("DELETE FROM match_requests WHERE match_id = $1", params![id])?;
        } else if stored.play.state.stage() != Stage::Finished {
            stored.play.resign(side)?;
        }
        matches.save(tx, stored).await?;
    }
    Ok(())
}
