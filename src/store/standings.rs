//! The leaderboards.

use super::sql::values;
use super::{Leader, PlayerId, Result, Store};

impl Store {
    /// The listed players with the most verified wins, among those whose id begins with `id_prefix`.
    pub(crate) fn leaders(
        &self,
        size: &str,
        difficulty: &str,
        id_prefix: Option<&PlayerId>,
        limit: u32,
    ) -> Result<Vec<Leader>> {
        // The inner query's filter is the ranking index's own, so only the rows of the answer are read.
        let statement = "SELECT player_id, name, ranked_wins FROM ( \
                           SELECT player_id, ranked_wins FROM records \
                           WHERE size = $1 AND difficulty = $2 AND listed = 1 AND ranked_wins > 0 \
                           AND substr(player_id, 1, length($3)) = $3 ORDER BY ranked_wins DESC, player_id LIMIT $4 \
                         ) AS best JOIN players ON id = player_id ORDER BY ranked_wins DESC, player_id";
        let id_prefix = id_prefix.map_or("", |prefix| prefix);
        let rows = self.0.read(|sql| sql.rows(statement, values![size, difficulty, id_prefix, i64::from(limit)]))?;
        rows.into_iter().map(|mut row| Ok(Leader { id: row.take()?, name: row.take()?, wins: row.take()? })).collect()
    }
}
