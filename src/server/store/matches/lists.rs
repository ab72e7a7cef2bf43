//! Reading matches: by id, by player, and by what has changed.

use super::{MatchPage, MatchQuery, StoredMatch, rows, tallies};
use crate::server::matchplay::Stage;
use crate::server::store::sql::{Value, values};
use crate::server::store::{MatchId, PlayerId, Result, Store, turns};

impl Store {
    /// Those of the matches that exist.
    pub(crate) fn matches(&self, ids: &[MatchId]) -> Result<Vec<StoredMatch>> {
        self.0.read(|sql| rows::read(sql, ids))
    }

    /// A page of a player's matches; `None` if there is no such player.
    pub(crate) fn matches_of(&self, player: &PlayerId, query: &MatchQuery) -> Result<Option<MatchPage>> {
        let MatchQuery { stage, opponent, before, limit } = query;
        let against = if opponent.is_some() { "AND opponent_id = $4" } else { "" };
        // Each stage is a run of an index, so no filter reads more than its page.
        let run = |stage: Stage| {
            format!(
                "SELECT * FROM (SELECT serial, match_id FROM seats WHERE player_id = $1 {against} AND state = '{0}' \
                 AND serial < $2 ORDER BY serial DESC LIMIT $3) AS {0}",
                stage.name()
            )
        };
        let runs: Vec<_> =
            Stage::ALL.into_iter().filter(|&it| stage.is_none_or(|stage| stage == it)).map(run).collect();
        let statement = format!("{} ORDER BY serial DESC LIMIT $3", runs.join(" UNION ALL "));
        // One more than is asked for tells whether another page follows.
        let mut parameters = values![player, before.unwrap_or(i64::MAX), i64::from(*limit) + 1].to_vec();
        parameters.extend(opponent.as_ref().map(Value::from));
        self.0.read(|sql| {
            if turns::is_being_reset(sql, player)?.is_none() {
                return Ok(None);
            }
            let seats = sql.rows(&statement, &parameters)?;
            let has_more = seats.len() > *limit as usize;
            let seats =
                seats.into_iter().take(*limit as usize).map(|mut row| Ok((row.take::<i64>()?, row.take::<MatchId>()?)));
            let (serials, ids): (Vec<_>, Vec<_>) = seats.collect::<Result<_>>()?;
            let tally = opponent.as_ref().map(|opponent| tallies::tally(sql, player, Some(opponent))).transpose()?;
            Ok(Some(MatchPage {
                matches: rows::read(sql, &ids)?,
                next: serials.last().copied().filter(|_| has_more),
                tally,
            }))
        })
    }

    /// The number of the latest change to any match.
    pub(crate) fn latest_change(&self) -> Result<i64> {
        self.0.read(rows::latest_change)
    }

    /// The matches that have changed since then, whichever process changed them, and the number of the latest change.
    pub(crate) fn changes_since(&self, since: i64) -> Result<(Vec<MatchId>, i64)> {
        let statement = "SELECT id, change_number FROM matches WHERE change_number > $1 ORDER BY change_number";
        let (mut ids, mut latest) = (Vec::new(), since);
        for mut row in self.0.read(|sql| sql.rows(statement, values![since]))? {
            ids.push(row.take()?);
            latest = row.take()?;
        }
        Ok((ids, latest))
    }
}
