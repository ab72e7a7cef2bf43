//! The leaderboards of wins against the engine.

use super::sql::{Row, Sql, insert, values};
use super::{Leader, Leaderboard, Played, PlayerId, Result, Store};

/// The listed players of one leaderboard, in an order that an index has.
macro_rules! select_standings {
    ($rest:literal) => {
        concat!(
            "SELECT player_id, wins FROM standings WHERE group_id = $1 AND size = $2 AND difficulty = $3 AND listed = 1 ",
            $rest
        )
    };
}

type Standing = (PlayerId, i64);

impl Store {
    /// The listed players with the most verified wins, among those whose id begins with `id_prefix`.
    pub(crate) fn leaders(&self, board: &Leaderboard, id_prefix: Option<&PlayerId>, limit: u32) -> Result<Vec<Leader>> {
        self.0.read(|sql| {
            let standings = match id_prefix {
                None => best(sql, board, limit.into())?,
                Some(prefix) => best_with_prefix(sql, board, prefix, limit as usize)?,
            };
            with_names(sql, standings)
        })
    }
}

fn best(sql: &mut dyn Sql, Leaderboard { size, difficulty }: &Leaderboard, limit: i64) -> Result<Vec<Standing>> {
    read(sql.rows(select_standings!("ORDER BY wins DESC, player_id LIMIT $4"), values!["", size, difficulty, limit])?)
}

/// A common prefix is soon found among the best, and all who have a rare one are soon read. Not knowing which this is,
/// it tries both on ever more rows, and so costs a few times the cheaper.
fn best_with_prefix(sql: &mut dyn Sql, board: &Leaderboard, prefix: &str, limit: usize) -> Result<Vec<Standing>> {
    let with_prefix = select_standings!("AND player_id >= $4 AND player_id < $5 ORDER BY player_id LIMIT $6");
    // No character of an id sorts after a tilde.
    let end = format!("{prefix}~");
    let mut rows = 4 * limit as i64;
    let mut found = loop {
        let found = read(sql.rows(with_prefix, values!["", &board.size, &board.difficulty, prefix, &end, rows])?)?;
        if (found.len() as i64) < rows {
            break found;
        }
        let mut found = best(sql, board, rows)?;
        found.retain(|(id, _)| id.starts_with(prefix));
        if found.len() >= limit {
            break found;
        }
        rows *= 4;
    };
    found.sort_by_key(|&(_, wins)| -wins);
    found.truncate(limit);
    Ok(found)
}

/// Whoever has been erased since the standings were read is left out.
fn with_names(sql: &mut dyn Sql, standings: Vec<Standing>) -> Result<Vec<Leader>> {
    let mut names = super::players::names(sql, standings.iter().map(|(id, _)| id))?;
    Ok(standings.into_iter().filter_map(|(id, wins)| Some(Leader { name: names.remove(&id)?, id, wins })).collect())
}

fn read(rows: Vec<Row>) -> Result<Vec<Standing>> {
    rows.into_iter().map(|mut row| Ok((row.take()?, row.take()?))).collect()
}

/// Counts a verified win that is about to be inserted, unless the player has won in the same way before.
pub(super) fn count(sql: &mut dyn Sql, player: &PlayerId, played: &Played, listed: bool) -> Result<()> {
    let Played { size, difficulty, moves, .. } = played;
    let twin = "SELECT id FROM games \
                WHERE player_id = $1 AND moves = $2 AND verified = 1 AND size = $3 AND difficulty = $4 LIMIT 1";
    for moves in [moves, &mirrored(moves, size)] {
        if sql.row(twin, values![player, moves, size, difficulty])?.is_some() {
            return Ok(());
        }
    }
    add(sql, player, &Leaderboard { size: size.clone(), difficulty: difficulty.clone() }, 1, listed)
}

pub(super) fn add(sql: &mut dyn Sql, player: &PlayerId, board: &Leaderboard, wins: i64, listed: bool) -> Result<()> {
    insert!(
        sql,
        standings {
            player_id: player,
            group_id: "",
            size: &board.size,
            difficulty: &board.difficulty,
            wins: wins,
            listed: listed,
        },
        "ON CONFLICT (player_id, group_id, size, difficulty) DO UPDATE SET wins = standings.wins + excluded.wins"
    )
}

/// The moves with left and right exchanged. A stored size begins with its number of columns.
pub(super) fn mirrored(moves: &str, size: &str) -> String {
    let columns = size.chars().next().and_then(|digit| digit.to_digit(10));
    let mirror = |column: char| char::from_digit((columns? + 1).checked_sub(column.to_digit(10)?)?, 10);
    moves.chars().map(|column| mirror(column).unwrap_or(column)).collect()
}
