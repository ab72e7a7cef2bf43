//! The tokens that stand for players. Only their hashes are kept.

use super::sql::{Sql, insert, values};
use super::turns::lock;
use super::{PlayerChange, PlayerId, Result, Store, TokenHash};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TokenRefusal {
    NoSuchPlayer,
    TooMany,
}

impl Store {
    /// Replaces all of a player's tokens with one, and tells whether the player exists.
    pub(crate) fn set_token(&self, id: &PlayerId, token: TokenHash) -> Result<bool> {
        Ok(self.put_player(id, PlayerChange { token: Some(token), ..PlayerChange::default() })?.is_some())
    }

    /// Gives a player one more token, unless they have `most` already.
    pub(crate) fn add_token(&self, id: &PlayerId, token: TokenHash, most: i64) -> Result<Result<(), TokenRefusal>> {
        let id = id.clone();
        self.0.write(move |sql| {
            if lock(sql, &id)?.is_none() {
                return Ok(Err(TokenRefusal::NoSuchPlayer));
            }
            if count(sql, &id)? >= most {
                return Ok(Err(TokenRefusal::TooMany));
            }
            insert!(sql, tokens { hash: &token, player_id: &id }).map(Ok)
        })
    }

    /// The id of the player who holds a token.
    pub(crate) fn token_holder(&self, token: &TokenHash) -> Result<Option<PlayerId>> {
        self.0.read(|sql| sql.value("SELECT player_id FROM tokens WHERE hash = $1", values![token]))
    }
}

pub(super) fn count(sql: &mut dyn Sql, player: &PlayerId) -> Result<i64> {
    Ok(sql.value("SELECT count(*) FROM tokens WHERE player_id = $1", values![player])?.unwrap_or(0))
}

pub(super) fn replace(sql: &mut dyn Sql, player: &PlayerId, token: &TokenHash) -> Result<()> {
    end_all(sql, player)?;
    insert!(sql, tokens { hash: token, player_id: player })
}

pub(super) fn end_all(sql: &mut dyn Sql, player: &PlayerId) -> Result<()> {
    sql.run("DELETE FROM tokens WHERE player_id = $1", values![player])
}
