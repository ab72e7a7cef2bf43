//! A player's results against people: against each opponent, and against all of them.

use crate::api::Result;
use crate::engine::rules::Outcome;
use crate::server::database::{Transaction, insert, params};
use crate::server::players::{PlayerId, Tally};

/// Each player of a finished match, and how it ended for them.
pub(super) type Results<'a> = [(&'a PlayerId, Outcome); 2];

pub(crate) async fn tally(tx: &dyn Transaction, player: &PlayerId, opponent: Option<&PlayerId>) -> Result<Tally> {
    let select = "SELECT * FROM tallies WHERE player_id = $1 AND opponent_id = $2";
    Ok(tx.optional(select, params![player, opponent.map_or("", |opponent| &opponent.0)]).await?.unwrap_or_default())
}

pub(super) fn count(tx: &dyn Transaction, [red, blue]: Results) -> Result<()> {
    for ((player, outcome), opponent) in [(red, ""), (red, &blue.0.0), (blue, ""), (blue, &red.0.0)] {
        let Tally { wins, losses, draws } = Tally::default().with(outcome);
        insert!(
            tx,
            tallies { player_id: player, opponent_id: opponent, wins: wins, losses: losses, draws: draws },
            "ON CONFLICT (player_id, opponent_id) DO UPDATE SET wins = tallies.wins + excluded.wins, \
             losses = tallies.losses + excluded.losses, draws = tallies.draws + excluded.draws"
        )?;
    }
    Ok(())
}
