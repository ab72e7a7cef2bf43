//! What the leaderboards and the ratings have in common: players in the order of a score.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::PlayerId;
use crate::api::Result;
use crate::engine::rules::Outcome;
use crate::server::database::{Row, Transaction, decode};

/// Numbers of wins, losses and draws.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub(crate) struct Tally {
    pub(crate) wins: i64,
    pub(crate) losses: i64,
    pub(crate) draws: i64,
}

impl Tally {
    pub(crate) fn with(self, outcome: Outcome) -> Self {
        let count = |kind| i64::from(outcome == kind);
        Self {
            wins: self.wins + count(Outcome::Win),
            losses: self.losses + count(Outcome::Loss),
            draws: self.draws + count(Outcome::Draw),
        }
    }
}

/// One ranking, as pieces of SQL. Each entry is read with the columns `rank`, `name` and, for the operator, `id`.
pub(crate) struct Ranking {
    pub(crate) table: &'static str,
    /// The higher, the better. Players with equal scores share a rank.
    pub(crate) score: &'static str,
    /// What else an entry shows.
    pub(crate) columns: &'static str,
    /// Which rows of the table are in this ranking, and which of those compete.
    pub(crate) rows: &'static str,
    pub(crate) competing: &'static str,
    pub(crate) parameters: Vec<Value>,
    pub(crate) is_for_operator: bool,
}

impl Ranking {
    pub(crate) async fn top<T: DeserializeOwned>(&self, tx: &dyn Transaction, limit: usize) -> Result<Vec<T>> {
        let Self { score, .. } = self;
        let best = self.select(&format!("{} ORDER BY {score} DESC, player_id LIMIT {limit}", self.shown()));
        let rows = tx.rows(&best, self.parameters.clone()).await?;
        let scores: Vec<_> = rows.iter().map(|row| row["score"].as_i64()).collect();
        let ahead = |own| scores.partition_point(|other| other > own);
        rows.into_iter().zip(&scores).map(|(row, own)| self.entry(row, ahead(own))).collect()
    }

    /// A player's own entry, whether or not they are listed.
    pub(crate) async fn own<T: DeserializeOwned>(
        &self,
        tx: &dyn Transaction,
        player: Option<&PlayerId>,
    ) -> Result<Option<T>> {
        let Some(player) = player else { return Ok(None) };
        let Self { table, score, rows, .. } = self;
        let last = self.parameters.len() + 1;
        let and = |value: Value| [self.parameters.clone(), vec![value]].concat();
        let Some(row) = tx.rows(&self.select(&format!("player_id = ${last}")), and(player.into())).await?.pop() else {
            return Ok(None);
        };
        let ahead = format!("SELECT count(*) FROM {table} WHERE {rows} AND {} AND {score} > ${last}", self.shown());
        let ahead = tx.value(&ahead, and(row["score"].clone())).await?;
        self.entry(row, ahead).map(Some)
    }

    fn shown(&self) -> String {
        format!("visibility {} {}", if self.is_for_operator { "> 0" } else { "= 2" }, self.competing)
    }

    fn select(&self, rest: &str) -> String {
        let Self { table, score, columns, rows, .. } = self;
        format!(
            "SELECT id, name, {score} AS score, {columns} FROM {table} JOIN players ON id = player_id WHERE {rows} AND {rest}"
        )
    }

    fn entry<T: DeserializeOwned>(&self, mut row: Row, ahead: usize) -> Result<T> {
        row.insert("rank".into(), (ahead + 1).into());
        row.retain(|column, _| column != "id" || self.is_for_operator);
        decode(row)
    }
}
