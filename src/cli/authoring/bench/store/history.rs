//! One player with a long history.

use std::path::Path;

use anyhow::Result;

use super::{SAMPLES, add_game, add_player, compare, game, in_parallel, open, scatter, scratch, timed};
use crate::api;
use crate::cli::authoring::bench::quantile;
use crate::cli::say;
use crate::engine::analysis::Level;
use crate::engine::rules::Outcome;
use crate::server::database::Database;
use crate::server::erasure;
use crate::server::players::{Clearing, PlayerId};
use crate::server::records::StoredGame;
use crate::server::time::Time;

const SHORT: u32 = 100;

/// There are many short histories, so that each gets only a few more games and stays short.
const SHORT_PLAYERS: u32 = SAMPLES / 10;

/// Some players with the same number of games.
struct Players {
    kind: &'static str,
    count: u32,
    games: u32,
}

pub(in crate::cli::authoring::bench) async fn run(folder: &Path, games: u32) -> Result<()> {
    let scratch = scratch(folder)?;
    let database = &open(&scratch.path().join("history.db")).await?;
    let short = Players { kind: "short", count: SHORT_PLAYERS, games: SHORT };
    let long = Players { kind: "long", count: 1, games };
    for players in [&short, &long] {
        in_parallel(1, 0..players.count, async |index| add_player(database, players.id(index)).await).await?;
        // One unbroken streak is the hardest to split.
        let win = async |index| players.add(database, index, index / players.count, Outcome::Win).await;
        in_parallel(256, 0..players.count * players.games, win).await?;
    }
    let fresh = games.max(SHORT * SHORT_PLAYERS);
    say!("{:16} {SHORT:>10} {games:>10} {:>6}", "median, games:", "ratio")?;
    let latest =
        async |players: &Players, index| players.add(database, fresh + index, fresh + index, Outcome::Win).await;
    compare("store the latest", [&short, &long], latest).await?;
    let worst = timed(long.add(database, u32::MAX, 0, Outcome::Loss)).await?;
    let late = async |players: &Players, index| {
        players.add(database, fresh + SAMPLES + index, scatter(index) as u32 % players.games, Outcome::Loss).await
    };
    compare("store a late one", [&short, &long], late).await?;
    say!("a loss at the very start of the long streak took {worst:.1?}")?;

    let erasure = tokio::task::spawn_local(timed(erasure::clear(database.clone(), long.id(0), Clearing::All)));
    let mut times = Vec::new();
    for index in (fresh + 2 * SAMPLES..).take_while(|_| !erasure.is_finished()) {
        times.push(timed(short.add(database, index, index, Outcome::Draw)).await?);
    }
    let time = erasure.await??;
    let [median, slowest] = [0.5, 1.0].map(|share| quantile(&mut times, share));
    Ok(say!("erasing the long history took {time:.1?}; another's writes took {median:.1?}, and {slowest:.1?} at most")?)
}

impl Players {
    fn id(&self, index: u32) -> PlayerId {
        PlayerId(format!("{}-{}", self.kind, index % self.count))
    }

    async fn add(&self, database: &Database, index: u32, second: u32, outcome: Outcome) -> api::Result<()> {
        let game = StoredGame { played_at: Time(i64::from(second) * 1_000_000), ..game(index, Level::Hard, outcome) };
        add_game(database, self.id(index), game).await
    }
}
