//! The leaderboards.

use super::{Caller, Result, Service};
use crate::analysis::Level;
use crate::rules::Size;
use crate::store::{Leader, Leaderboard, PlayerId, PlayerName, Store};

#[derive(Debug, Clone)]
pub(crate) struct LeaderboardQuery {
    pub(crate) size: Size,
    pub(crate) level: Level,
    pub(crate) id_prefix: Option<PlayerId>,
    pub(crate) limit: u32,
}

#[derive(Debug)]
pub(crate) struct Ranked {
    /// Players with equal wins share a rank.
    pub(crate) rank: usize,
    pub(crate) name: PlayerName,
    pub(crate) wins: i64,
    /// For the operator only.
    pub(crate) id: Option<PlayerId>,
}

impl Service {
    pub(crate) async fn leaderboard(&self, query: LeaderboardQuery, caller: &Caller) -> Result<Vec<Ranked>> {
        self.storage.require()?;
        if query.id_prefix.is_some() {
            self.require_operator(caller, "`id_prefix`").await?;
        }
        let LeaderboardQuery { size, level, id_prefix, limit } = query;
        let board = Leaderboard { size: size.to_string(), difficulty: level.name().into() };
        let read = move |store: &Store| store.leaders(&board, id_prefix.as_ref(), limit);
        let leaders = self.storage.read("leaders", read).await?;
        let ranked = |Leader { id, name, wins }: &Leader| Ranked {
            rank: leaders.partition_point(|other| other.wins > *wins) + 1,
            name: name.clone(),
            wins: *wins,
            id: caller.is_operator().then(|| id.clone()),
        };
        Ok(leaders.iter().map(ranked).collect())
    }
}
