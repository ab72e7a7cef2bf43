//! Games against the engine.

use jiff::Timestamp;

use super::sql::{Row, Sql, insert, values};
use super::turns::{Locked, is_being_reset, lock};
use super::{
    Cursor, GameId, NewGame, Played, PlayerId, Result, Store, StoreError, Stored, StoredGame, records, standings,
};

macro_rules! select_games {
    ($rest:literal) => {
        concat!(
            "SELECT id, size, difficulty, seed, side, first_side, moves, resigned, group_id, outcome, verified, unverified_ply, \
             unverified_reason, engine_version, played_at, serial FROM games WHERE player_id = $1 ",
            $rest
        )
    };
}

impl Store {
    pub(crate) fn game(&self, player: &PlayerId, id: &GameId) -> Result<Option<StoredGame>> {
        self.0.read(|sql| game(sql, player, id))
    }

    /// Stores a game, unless its id is taken. The result is `None` if there is no such player.
    pub(crate) fn put_game(&self, player: &PlayerId, new: NewGame) -> Result<Option<Stored<StoredGame>>> {
        let player = player.clone();
        self.0.write(move |sql| {
            let Some(Locked { serial, listed, is_being_reset, .. }) = lock(sql, &player)? else { return Ok(None) };
            if is_being_reset {
                return Err(StoreError::Clearing);
            }
            if let Some(value) = game(sql, &player, &new.id)? {
                return Ok(Some(Stored { value, is_new: false }));
            }
            // Read under the lock, the clock puts a player's games in the order that they are stored in.
            let played_at = new.at.unwrap_or_else(Timestamp::now);
            if new.verified {
                standings::count(sql, &player, &new.played, listed)?;
            }
            insert_game(sql, &player, &new, Cursor { played_at, serial })?;
            let stored = game(sql, &player, &new.id)?.ok_or(StoreError::Corrupt)?;
            records::count(sql, &player, &stored)?;
            Ok(Some(Stored { value: stored, is_new: true }))
        })
    }

    /// A player's games from before a cursor, newest first; `None` if there is no such player.
    pub(crate) fn games(
        &self,
        player: &PlayerId,
        before: Option<Cursor>,
        limit: u32,
    ) -> Result<Option<Vec<StoredGame>>> {
        let Cursor { played_at, serial } = before.unwrap_or(Cursor { played_at: Timestamp::MAX, serial: 0 });
        let page = select_games!("AND (played_at, serial) < ($2, $3) ORDER BY played_at DESC, serial DESC LIMIT $4");
        self.0.read(|sql| {
            let rows = sql.rows(page, values![player, played_at, serial, i64::from(limit)])?;
            let games = rows.into_iter().map(read_game).collect::<Result<_>>()?;
            Ok(is_being_reset(sql, player)?.map(|are_gone| if are_gone { Vec::new() } else { games }))
        })
    }
}

fn game(sql: &mut dyn Sql, player: &PlayerId, id: &GameId) -> Result<Option<StoredGame>> {
    sql.row(select_games!("AND id = $2"), values![player, id])?.map(read_game).transpose()
}

fn insert_game(sql: &mut dyn Sql, player: &PlayerId, game: &NewGame, at: Cursor) -> Result<()> {
    let Played { size, difficulty, seed, side, first, moves, resigned, group } = &game.played;
    let (ply, reason) = game.doubt.as_ref().map(|(ply, reason)| (*ply, reason)).unzip();
    insert!(
        sql,
        games {
            player_id: player,
            id: &game.id,
            size: size,
            difficulty: difficulty,
            seed: *seed,
            side: side.name(),
            first_side: first.name(),
            moves: moves,
            resigned: *resigned,
            group_id: group.as_ref(),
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

fn read_game(mut row: Row) -> Result<StoredGame> {
    Ok(StoredGame {
        id: row.take()?,
        played: Played {
            size: row.take()?,
            difficulty: row.take()?,
            seed: row.take()?,
            side: row.take()?,
            first: row.take()?,
            moves: row.take()?,
            resigned: row.take()?,
            group: row.take()?,
        },
        outcome: row.take()?,
        verified: row.take()?,
        doubt: Option::zip(row.take()?, row.take()?),
        engine_version: row.take()?,
        at: Cursor { played_at: row.take()?, serial: row.take()? },
    })
}
