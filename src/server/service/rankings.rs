//! The leaderboards and the ratings.

use super::{Caller, Result, Service};
use crate::server::store::{GroupId, Leader, Leaderboard, PlayerId, Rated, Store};

#[derive(Debug, Clone)]
pub(crate) struct LeaderboardQuery {
    pub(crate) board: Leaderboard,
    pub(crate) id_prefix: Option<PlayerId>,
    /// Whose own entry to add.
    pub(crate) player: Option<PlayerId>,
    pub(crate) limit: u32,
}

#[derive(Debug)]
pub(crate) struct Ranked<T> {
    /// Equals share a rank.
    pub(crate) rank: usize,
    pub(crate) entry: T,
}

#[derive(Debug)]
pub(crate) struct Standings {
    pub(crate) board: Leaderboard,
    pub(crate) leaders: Vec<Ranked<Leader>>,
    pub(crate) own: Option<Ranked<Leader>>,
}

impl Service {
    pub(crate) async fn leaderboard(&self, query: LeaderboardQuery, caller: &Caller) -> Result<Standings> {
        let LeaderboardQuery { board, id_prefix, player, limit } = query;
        self.storage.require()?;
        if id_prefix.is_some() {
            self.require_operator(caller, "`id_prefix`").await?;
        }
        if board.group.is_some() {
            self.require_operator(caller, "`group`").await?;
        }
        if let Some(player) = &player {
            self.account(player.clone(), caller).await?;
        }
        let read = move |store: &Store| {
            let leaders = ranked(store.leaders(&board, id_prefix.as_ref(), limit)?, |leader| leader.wins);
            let own = player.map(|player| store.standing(&board, id_prefix.as_ref(), &player)).transpose()?.flatten();
            Ok(Standings { board, leaders, own: own.map(|(entry, ahead)| Ranked { rank: ahead as usize + 1, entry }) })
        };
        self.storage.read("leaders", read).await
    }

    pub(crate) async fn ratings(
        &self,
        group: Option<GroupId>,
        limit: u32,
        caller: &Caller,
    ) -> Result<Vec<Ranked<Rated>>> {
        self.storage.require()?;
        if group.is_some() {
            self.require_operator(caller, "`group`").await?;
        }
        let ratings = self.storage.read("ratings", move |store| store.ratings(group.as_ref(), limit)).await?;
        Ok(ranked(ratings, |rated| rated.rating.round() as i64))
    }
}

/// Numbers entries that are in descending order of their score.
fn ranked<T>(entries: Vec<T>, score: impl Fn(&T) -> i64) -> Vec<Ranked<T>> {
    let scores: Vec<_> = entries.iter().map(score).collect();
    let rank = |own: &i64| scores.partition_point(|other| other > own) + 1;
    entries.into_iter().zip(&scores).map(|(entry, score)| Ranked { rank: rank(score), entry }).collect()
}
