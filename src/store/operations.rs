//! The store's operations, in the SQL that SQLite and PostgreSQL share.
//!
//! Every write to a player's data begins by updating the player's row. In PostgreSQL that locks it, so that writes for
//! one player take turns, as all writes do in SQLite.

use jiff::Timestamp;

use super::StoreError;
use super::sql::{Database, Row, Sql, insert, values};
use super::{
    Cursor, GameId, Leader, NewGame, Played, Player, PlayerChange, PlayerId, Record, Result, Store, Stored, StoredGame,
    TokenHash,
};

macro_rules! select_games {
    ($rest:literal) => {
        concat!(
            "SELECT id, size, difficulty, side, first_side, moves, resigned, outcome, verified, unverified_ply, \
             unverified_reason, engine_version, played_at, serial FROM games WHERE player_id = $1 ",
            $rest
        )
    };
}

macro_rules! select_records {
    ($rest:literal) => {
        concat!(
            "SELECT size, difficulty, wins, losses, draws, current_streak, best_streak, last_played_at FROM records \
             WHERE player_id = $1 ",
            $rest
        )
    };
}

impl<D: Database> Store for D {
    fn ping(&self) -> Result<()> {
        self.read(|sql| sql.rows("SELECT id FROM players LIMIT 1", values![]).map(drop))
    }

    fn put_player(&self, id: &PlayerId, change: PlayerChange) -> Result<Option<Stored<Player>>> {
        let id = id.clone();
        let PlayerChange { name, listed, token } = change;
        self.write(move |sql| {
            let fields = values![&id, name.as_ref(), listed, token.as_ref()];
            let insert = "INSERT INTO players (id, name, listed, token_hash, last_serial) \
                          VALUES ($1, $2, coalesce($3, CAST(1 AS BIGINT)), $4, 0) \
                          ON CONFLICT (id) DO NOTHING RETURNING id";
            let is_new = name.is_some() && sql.row(insert, fields)?.is_some();
            if !is_new {
                let update = "UPDATE players SET name = coalesce($2, name), listed = coalesce($3, listed), \
                              token_hash = coalesce($4, token_hash) WHERE id = $1";
                sql.rows(update, fields)?;
                sql.rows(
                    "UPDATE records SET listed = coalesce($2, listed) WHERE player_id = $1",
                    values![&id, listed],
                )?;
            }
            Ok(player(sql, &id)?.map(|value| Stored { value, is_new }))
        })
    }

    fn set_token(&self, id: &PlayerId, token: TokenHash) -> Result<bool> {
        Ok(self.put_player(id, PlayerChange { token: Some(token), ..PlayerChange::default() })?.is_some())
    }

    fn token_holder(&self, token: &TokenHash) -> Result<Option<PlayerId>> {
        let row = self.read(|sql| sql.row("SELECT id FROM players WHERE token_hash = $1", values![token]))?;
        row.map(|mut row| row.take()).transpose()
    }

    fn player(&self, id: &PlayerId) -> Result<Option<Player>> {
        self.read(|sql| player(sql, id))
    }

    fn game(&self, player: &PlayerId, id: &GameId) -> Result<Option<StoredGame>> {
        self.read(|sql| game(sql, player, id))
    }

    fn put_game(&self, player: &PlayerId, new: NewGame) -> Result<Option<Stored<StoredGame>>> {
        let player = player.clone();
        self.write(move |sql| {
            let Some((serial, listed)) = lock(sql, &player)? else { return Ok(None) };
            if let Some(value) = game(sql, &player, &new.id)? {
                return Ok(Some(Stored { value, is_new: false }));
            }
            // Read under the lock, the clock puts a player's games in the order that they are stored in.
            let played_at = new.at.unwrap_or_else(Timestamp::now);
            let is_ranked = new.verified && !has_verified_twin(sql, &player, &new.played)?;
            insert_game(sql, &player, &new, Cursor { played_at, serial })?;
            let stored = game(sql, &player, &new.id)?.ok_or(StoreError::Corrupt)?;
            update_record(sql, &player, &stored, is_ranked, listed)?;
            Ok(Some(Stored { value: stored, is_new: true }))
        })
    }

    fn games(&self, player: &PlayerId, before: Option<Cursor>, limit: u32) -> Result<Option<Vec<StoredGame>>> {
        let Cursor { played_at, serial } = before.unwrap_or(Cursor { played_at: Timestamp::MAX, serial: 0 });
        let page = select_games!("AND (played_at, serial) < ($2, $3) ORDER BY played_at DESC, serial DESC LIMIT $4");
        self.read(|sql| {
            let rows = sql.rows(page, values![player, played_at, serial, i64::from(limit)])?;
            let games: Vec<_> = rows.into_iter().map(read_game).collect::<Result<_>>()?;
            Ok((!games.is_empty() || exists(sql, player)?).then_some(games))
        })
    }

    fn reset(&self, player: &PlayerId) -> Result<bool> {
        let player = player.clone();
        self.write(move |sql| {
            let existed = lock(sql, &player)?.is_some();
            sql.rows("DELETE FROM games WHERE player_id = $1", values![&player])?;
            sql.rows("DELETE FROM records WHERE player_id = $1", values![&player])?;
            Ok(existed)
        })
    }

    fn erase(&self, player: &PlayerId) -> Result<bool> {
        let player = player.clone();
        let erased =
            self.write(move |sql| sql.row("DELETE FROM players WHERE id = $1 RETURNING id", values![&player]))?;
        Ok(erased.inspect(|_| self.scrub()).is_some())
    }

    fn leaders(&self, size: &str, difficulty: &str, id_prefix: Option<&PlayerId>, limit: u32) -> Result<Vec<Leader>> {
        // The inner query's filter is the ranking index's own, so only the rows of the answer are read.
        let statement = "SELECT player_id, name, ranked_wins FROM ( \
                           SELECT player_id, ranked_wins FROM records \
                           WHERE size = $1 AND difficulty = $2 AND listed = 1 AND ranked_wins > 0 \
                           AND substr(player_id, 1, length($3)) = $3 ORDER BY ranked_wins DESC, player_id LIMIT $4 \
                         ) AS best JOIN players ON id = player_id ORDER BY ranked_wins DESC, player_id";
        let id_prefix = id_prefix.map_or("", |prefix| prefix);
        let rows = self.read(|sql| sql.rows(statement, values![size, difficulty, id_prefix, i64::from(limit)]))?;
        rows.into_iter().map(|mut row| Ok(Leader { id: row.take()?, name: row.take()?, wins: row.take()? })).collect()
    }
}

/// Takes a player's turn to write. Returns a fresh serial number, and whether the player is listed.
fn lock(sql: &mut dyn Sql, player: &PlayerId) -> Result<Option<(i64, bool)>> {
    let statement = "UPDATE players SET last_serial = last_serial + 1 WHERE id = $1 RETURNING last_serial, listed";
    sql.row(statement, values![player])?.map(|mut row| Ok((row.take()?, row.take()?))).transpose()
}

fn exists(sql: &mut dyn Sql, player: &PlayerId) -> Result<bool> {
    Ok(sql.row("SELECT id FROM players WHERE id = $1", values![player])?.is_some())
}

fn player(sql: &mut dyn Sql, id: &PlayerId) -> Result<Option<Player>> {
    let Some(mut row) = sql.row("SELECT name, listed FROM players WHERE id = $1", values![id])? else {
        return Ok(None);
    };
    let records = sql.rows(select_records!("ORDER BY size, difficulty"), values![id])?;
    let records = records.into_iter().map(|mut row| read_record(&mut row)).collect::<Result<_>>()?;
    Ok(Some(Player { id: id.clone(), name: row.take()?, listed: row.take()?, records }))
}

fn game(sql: &mut dyn Sql, player: &PlayerId, id: &GameId) -> Result<Option<StoredGame>> {
    sql.row(select_games!("AND id = $2"), values![player, id])?.map(read_game).transpose()
}

fn has_verified_twin(sql: &mut dyn Sql, player: &PlayerId, played: &Played) -> Result<bool> {
    let statement = "SELECT id FROM games \
                     WHERE player_id = $1 AND moves = $2 AND verified = 1 AND size = $3 AND difficulty = $4 LIMIT 1";
    Ok(sql.row(statement, values![player, &played.moves, &played.size, &played.difficulty])?.is_some())
}

fn insert_game(sql: &mut dyn Sql, player: &PlayerId, game: &NewGame, at: Cursor) -> Result<()> {
    let Played { size, difficulty, side, first, moves, resigned } = &game.played;
    let (ply, reason) = game.doubt.as_ref().map(|(ply, reason)| (*ply, reason)).unzip();
    insert!(
        sql,
        games {
            player_id: player,
            id: &game.id,
            size: size,
            difficulty: difficulty,
            side: side.name(),
            first_side: first.name(),
            moves: moves,
            resigned: *resigned,
            outcome: game.outcome.name(),
            verified: game.verified,
            unverified_ply: ply,
            unverified_reason: reason,
            engine_version: &game.engine_version,
            played_at: at.played_at,
            serial: at.serial,
        }
    )
}

/// Brings a record up to date with a game that has just been inserted.
fn update_record(sql: &mut dyn Sql, player: &PlayerId, game: &StoredGame, is_ranked: bool, listed: bool) -> Result<()> {
    let Played { size, difficulty, .. } = &game.played;
    let played_at = game.at.played_at;
    let key = values![player, size, difficulty];
    let (mut record, last_played_at) = match sql.row(select_records!("AND size = $2 AND difficulty = $3"), key)? {
        Some(mut row) => (read_record(&mut row)?, row.take()?),
        None => (Record::default(), played_at),
    };
    if played_at >= last_played_at {
        record.count(game.outcome);
    } else {
        // A game that was sent late may join two streaks or split one, so they are counted afresh.
        let history = "SELECT outcome FROM games WHERE player_id = $1 AND size = $2 AND difficulty = $3 \
                       ORDER BY played_at, serial";
        record = Record::default();
        sql.rows(history, key)?.iter_mut().try_for_each(|row| row.take().map(|outcome| record.count(outcome)))?;
    }
    let or_update = "ON CONFLICT (player_id, size, difficulty) DO UPDATE SET \
                     wins = excluded.wins, losses = excluded.losses, draws = excluded.draws, \
                     current_streak = excluded.current_streak, best_streak = excluded.best_streak, \
                     last_played_at = excluded.last_played_at, ranked_wins = records.ranked_wins + excluded.ranked_wins";
    insert!(
        sql,
        records {
            player_id: player,
            size: size,
            difficulty: difficulty,
            wins: record.wins,
            losses: record.losses,
            draws: record.draws,
            current_streak: record.current_streak,
            best_streak: record.best_streak,
            last_played_at: played_at.max(last_played_at),
            ranked_wins: is_ranked,
            listed: listed,
        },
        or_update
    )
}

fn read_record(row: &mut Row) -> Result<Record> {
    Ok(Record {
        size: row.take()?,
        difficulty: row.take()?,
        wins: row.take()?,
        losses: row.take()?,
        draws: row.take()?,
        current_streak: row.take()?,
        best_streak: row.take()?,
    })
}

fn read_game(mut row: Row) -> Result<StoredGame> {
    Ok(StoredGame {
        id: row.take()?,
        played: Played {
            size: row.take()?,
            difficulty: row.take()?,
            side: row.take()?,
            first: row.take()?,
            moves: row.take()?,
            resigned: row.take()?,
        },
        outcome: row.take()?,
        verified: row.take()?,
        doubt: Option::zip(row.take()?, row.take()?),
        engine_version: row.take()?,
        at: Cursor { played_at: row.take()?, serial: row.take()? },
    })
}
