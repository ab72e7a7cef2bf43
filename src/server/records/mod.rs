//! A player's games against the engine, and what follows from them: records, streaks, leaderboards and ratings.

mod difficulty;
mod games;
mod leaderboard;
mod routes;
mod solo;
mod streaks;

use futures_util::future::try_join;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub(crate) use self::difficulty::Difficulty;
pub(crate) use self::games::{GameId, StoredGame};
pub(crate) use self::leaderboard::{Leaderboard, LeaderboardEntry};
pub(crate) use self::solo::next_strength;
use crate::api::{Code, Result};
use crate::server::database::{Database, Transaction, insert, params};
use crate::server::http::{Endpoint, endpoint};
use crate::server::players::{ACCOUNT_ERRORS, Player, PlayerId, STORE_ERRORS, Tally};

pub(super) fn endpoints() -> Vec<Endpoint> {
    const OF_OPPONENTS: &[Code] = &[Code::InvalidSize, Code::UnknownDifficulty];
    vec![
        endpoint!(
            routes::store_game,
            [ACCOUNT_ERRORS, Code::OF_MOVES, OF_OPPONENTS, &[Code::GameUnfinished, Code::Conflict]]
        ),
        endpoint!(routes::list_games, [ACCOUNT_ERRORS]).with_query::<routes::HistoryRequest>(),
        endpoint!(leaderboard::get_leaderboard, [STORE_ERRORS, OF_OPPONENTS, &[Code::Unauthorized, Code::Forbidden]])
            .with_query::<leaderboard::LeaderboardRequest>(),
    ]
}

/// Stores a new game for a locked player, with everything that follows from it.
pub(crate) async fn add_game(tx: &dyn Transaction, player: &mut Player, game: &StoredGame) -> Result<()> {
    player.plays_in(tx, game.group.as_ref())?;
    game.insert(tx, player)?;
    let Tally { wins, losses, draws } = Tally::default().with(game.outcome);
    insert!(
        tx,
        records {
            player_id: &player.id,
            size: &*game.size,
            difficulty: &*game.difficulty,
            wins: wins,
            losses: losses,
            draws: draws
        },
        "ON CONFLICT (player_id, size, difficulty) DO UPDATE SET wins = records.wins + excluded.wins, \
         losses = records.losses + excluded.losses, draws = records.draws + excluded.draws"
    )?;
    leaderboard::count(tx, player, game)?;
    try_join(streaks::count(tx, player, game), solo::count(tx, player, game)).await.map(drop)
}

/// A player's results against one level on one size.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct LevelRecord {
    size: String,
    /// A level, or a strength as `strength-37`.
    difficulty: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    strength: Option<u8>,
    pub(crate) wins: i64,
    pub(crate) losses: i64,
    pub(crate) draws: i64,
    /// Wins in a row up to the latest game, by `played_at`. A loss or a draw ends a streak.
    current_streak: i64,
    best_streak: i64,
}

pub(crate) async fn records_of(tx: &dyn Transaction, player: &PlayerId) -> Result<Vec<LevelRecord>> {
    let select =
        format!("SELECT *, {}, {} FROM records WHERE player_id = $1", Difficulty::STRENGTH_COLUMN, streaks::columns());
    let mut records: Vec<LevelRecord> = tx.all(&select, params![player]).await?;
    records.sort_by_cached_key(|record| (record.size.clone(), Difficulty::named(&record.difficulty)));
    Ok(records)
}

/// Works out the rankings of the players whom a migration has listed, because SQL alone cannot.
pub(crate) async fn finish_recounts(database: &Database) -> Result<()> {
    let next = "SELECT player_id FROM recounts ORDER BY player_id LIMIT 100";
    while !database.read("recounts", async |tx| tx.rows(next, params![]).await).await?.is_empty() {
        let recounted = database.write("recount", async |tx| {
            tx.lock_name("recounts")?;
            for id in tx.column::<PlayerId>(next, params![]).await? {
                match Player::lock(tx, &id).await {
                    Ok(player) => {
                        try_join(leaderboard::recount(tx, &player), solo::recount(tx, &player)).await.map(drop)?
                    }
                    Err(problem) if problem.code == Code::NotFound => {}
                    Err(problem) => return Err(problem),
                }
                tx.execute("DELETE FROM recounts WHERE player_id = $1", params![&id])?;
            }
            Ok(())
        });
        recounted.await?;
    }
    Ok(())
}
