//! A player's row.

use serde::Deserialize;

use super::{GroupId, PlayerId, PlayerName};
use crate::api::{Code, Problem, Result};
use crate::server::database::{Transaction, flag, list, params};

#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Player {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    #[serde(deserialize_with = "flag")]
    pub(crate) listed: bool,
    /// Whether they have ever played outside a group.
    #[serde(deserialize_with = "flag")]
    pub(crate) is_public: bool,
    #[serde(deserialize_with = "flag")]
    pub(crate) is_banned: bool,
    /// It rises each time that the player is locked, and so puts their games and matches in order.
    #[serde(rename = "last_serial")]
    pub(crate) serial: i64,
    pub(crate) clearing: Clearing,
}

/// What a reset or an erasure is still deleting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Clearing {
    #[serde(rename = "")]
    Nothing,
    Games,
    All,
}

impl Player {
    /// Returns false if the id is taken.
    pub(crate) async fn create(tx: &dyn Transaction, id: &PlayerId, name: &PlayerName) -> Result<bool> {
        let insert = "INSERT INTO players (id, name, listed, last_serial) VALUES ($1, $2, 1, 0) \
                      ON CONFLICT (id) DO NOTHING RETURNING id";
        Ok(!tx.rows(insert, params![id, &*name.0]).await?.is_empty())
    }

    pub(crate) async fn read(tx: &dyn Transaction, id: &PlayerId) -> Result<Self> {
        let player = tx.optional("SELECT * FROM players WHERE id = $1 AND clearing <> 'all'", params![id]).await?;
        player.ok_or_else(|| no_such_player(id))
    }

    /// Every write to a player's data begins with this, so that writes for one player take turns.
    pub(crate) async fn lock(tx: &dyn Transaction, id: &PlayerId) -> Result<Self> {
        let lock = "UPDATE players SET last_serial = last_serial + 1 WHERE id = $1 AND clearing <> 'all' RETURNING *";
        tx.optional(lock, params![id]).await?.ok_or_else(|| no_such_player(id))
    }

    /// Locks several players in the order of their ids, without reading them.
    pub(crate) fn lock_all<'a>(tx: &dyn Transaction, ids: impl IntoIterator<Item = &'a PlayerId>) -> Result<()> {
        let ids: Vec<_> = ids.into_iter().map(Into::into).collect();
        if ids.is_empty() || !tx.is_postgres() {
            return Ok(());
        }
        tx.execute(&format!("SELECT id FROM players WHERE id IN ({}) {}", list(ids.len()), tx.locking()), ids)
    }

    /// Who sees the player in a ranking: 0 for nobody, 1 for the operator and 2 for everyone.
    pub(crate) fn visibility(&self) -> i64 {
        if self.listed && !self.is_banned { 1 + i64::from(self.is_public) } else { 0 }
    }

    /// The operator's key may change a banned player's settings, but may not play for them.
    pub(crate) fn require_not_banned(&self) -> Result<()> {
        if self.is_banned { Err(banned()) } else { Ok(()) }
    }

    /// Notes that a locked player is about to play. Someone who plays only in groups never asked to be shown outside.
    pub(crate) fn plays_in(&mut self, tx: &dyn Transaction, group: Option<&GroupId>) -> Result<()> {
        if self.is_public || group.is_some() {
            return Ok(());
        }
        self.is_public = true;
        self.save(tx)
    }

    /// Stores the settings of a locked player. The rankings repeat the visibility, so that each ranking is one index.
    pub(crate) fn save(&self, tx: &dyn Transaction) -> Result<()> {
        let update = "UPDATE players SET name = $2, listed = $3, is_public = $4, is_banned = $5 WHERE id = $1";
        tx.execute(update, params![&self.id, &*self.name, self.listed, self.is_public, self.is_banned])?;
        ["standings", "ratings"].into_iter().try_for_each(|table| {
            let update = format!("UPDATE {table} SET visibility = $2 WHERE player_id = $1 AND visibility <> $2");
            tx.execute(&update, params![&self.id, self.visibility()])
        })
    }
}

fn no_such_player(id: &PlayerId) -> Problem {
    Code::NotFound.because(format!("there is no player {}: make one first", id.0))
}

pub(crate) fn banned() -> Problem {
    Code::Forbidden
        .because("the player is banned: they can read their data and erase it, but nothing else")
        .saying("problem-banned")
}

pub(crate) fn still_clearing() -> Problem {
    Code::StoreUnavailable
        .because("a reset or an erasure is still deleting this player's games: send the same request again shortly")
}
