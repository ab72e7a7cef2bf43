//! The leaderboards of wins against the engine.

use super::names::group_key;
use super::sql::{Row, Sql, Value, insert, values};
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

    /// A player's own entry, listed or not, and how many of the leaders are ahead of it.
    pub(crate) fn standing(
        &self,
        board: &Leaderboard,
        id_prefix: Option<&PlayerId>,
        player: &PlayerId,
    ) -> Result<Option<(Leader, i64)>> {
        let own = "SELECT player_id, wins FROM standings WHERE group_id = $1 AND size = $2 AND difficulty = $3 AND player_id = $4";
        let ahead = "SELECT count(*) FROM standings WHERE group_id = $1 AND size = $2 AND difficulty = $3 AND listed = 1 \
                     AND wins > $4 AND substr(player_id, 1, length($5)) = $5";
        let prefix = id_prefix.map_or("", |prefix| prefix);
        self.0.read(|sql| {
            let standings = read(sql.rows(own, &key(board, values![player]))?)?;
            let Some(leader) = with_names(sql, standings)?.pop() else { return Ok(None) };
            let ahead = sql.value(ahead, &key(board, values![leader.wins, prefix]))?;
            Ok(Some((leader, ahead.unwrap_or(0))))
        })
    }
}

fn best(sql: &mut dyn Sql, board: &Leaderboard, limit: i64) -> Result<Vec<Standing>> {
    read(sql.rows(select_standings!("ORDER BY wins DESC, player_id LIMIT $4"), &key(board, values![limit]))?)
}

/// A leaderboard as a statement's first three parameters, and then the `rest`.
fn key(board: &Leaderboard, rest: &[Value]) -> Vec<Value> {
    [values![group_key(board.group.as_ref()), &board.size, &board.difficulty], rest].concat()
}

/// No character of an id sorts after a tilde.
fn end_of(prefix: &str) -> String {
    format!("{prefix}~")
}

/// A common prefix is soon found among the best, and all who have a rare one are soon read. Not knowing which this is,
/// it tries both on ever more rows, and so costs a few times the cheaper.
fn best_with_prefix(sql: &mut dyn Sql, board: &Leaderboard, prefix: &str, limit: usize) -> Result<Vec<Standing>> {
    let with_prefix = select_standings!("AND player_id >= $4 AND player_id < $5 ORDER BY player_id LIMIT $6");
    let mut rows = 4 * limit as i64;
    let mut found = loop {
        let found = read(sql.rows(with_prefix, &key(board, values![prefix, &end_of(prefix), rows]))?)?;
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

/// A player's wins on each leaderboard.
pub(super) fn of(sql: &mut dyn Sql, player: &PlayerId) -> Result<Vec<(Leaderboard, i64)>> {
    let statement = "SELECT nullif(group_id, ''), size, difficulty, wins FROM standings WHERE player_id = $1 \
                     ORDER BY group_id, size, difficulty";
    let read = |mut row: Row| {
        Ok((Leaderboard { group: row.take()?, size: row.take()?, difficulty: row.take()? }, row.take()?))
    };
    sql.rows(statement, values![player])?.into_iter().map(read).collect()
}

/// Counts a verified win that is about to be inserted, unless the player has won in the same way before.
pub(super) fn count(sql: &mut dyn Sql, player: &PlayerId, played: &Played, listed: bool) -> Result<()> {
    let Played { size, difficulty, moves, group, .. } = played;
    let twin = "SELECT id FROM games WHERE player_id = $1 AND moves IN ($2, $3) AND verified = 1 AND size = $4 AND difficulty = $5";
    for group in [None].into_iter().chain(group.as_ref().map(Some)) {
        let mut parameters = values![player, moves, &mirrored(moves, size), size, difficulty].to_vec();
        parameters.extend(group.map(Value::from));
        let in_group = if group.is_some() { "AND group_id = $6" } else { "" };
        if sql.row(&format!("{twin} {in_group} LIMIT 1"), &parameters)?.is_none() {
            let board = Leaderboard { group: group.cloned(), size: size.clone(), difficulty: difficulty.clone() };
            add(sql, player, &board, 1, listed)?;
        }
    }
    Ok(())
}

pub(super) fn add(sql: &mut dyn Sql, player: &PlayerId, board: &Leaderboard, wins: i64, listed: bool) -> Result<()> {
    insert!(
        sql,
        standings {
            player_id: player,
            group_id: group_key(board.group.as_ref()),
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
