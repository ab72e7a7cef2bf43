//! Many players with a few games each.

use std::io::{Seek, Write};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::{SAMPLES, add_game, add_player, compare, game, in_parallel, open, scatter, scratch, timed};
use crate::api;
use crate::cli::authoring::bench::{self, quantile};
use crate::cli::say;
use crate::engine::analysis::Level;
use crate::engine::rules::{Outcome, Size};
use crate::server::database::Database;
use crate::server::players::{PlayerId, RatingEntry, RatingKind, rating_ranking};
use crate::server::profile::Profile;
use crate::server::records::{Difficulty, Leaderboard, LeaderboardEntry, StoredGame};

const GAMES_PER_PLAYER: u32 = 10;
const WRITERS: usize = 64;

pub(in crate::cli::authoring::bench) async fn run(folder: &Path, games: u32) -> Result<()> {
    let scratch = scratch(folder)?;
    let small = Filled::new(&scratch.path().join("small.db"), games / 10).await?;
    let large = Filled::new(&scratch.path().join("large.db"), games).await?;
    let both = [&small, &large];
    say!("{:16} {:>10} {:>10} {:>6}", "median, games:", games / 10, games, "ratio")?;
    compare("read a player", both, Filled::read_player).await?;
    compare("read history", both, Filled::read_history).await?;
    compare("read leaders", both, async |filled, _| filled.read_leaders(None).await).await?;
    compare("a rare prefix", both, async |filled, index| filled.read_leaders(Some(filled.player(index))).await).await?;
    compare("read ratings", both, async |filled, _| filled.read_ratings().await).await?;
    compare("store a game", both, async |filled, index| filled.add_game(games + index).await).await?;

    say!("a bare flush of this disk: {:.1?}", flush_time(scratch.path())?)?;
    let rate = async |writers, indices: Range<u32>| {
        let time = timed(in_parallel(writers, indices.clone(), async |index| large.add_game(index).await)).await;
        time.map(|time| indices.len() as f64 / time.as_secs_f64())
    };
    let first = games + SAMPLES;
    let one = rate(1, first..first + SAMPLES).await?;
    let many = rate(WRITERS, first + SAMPLES..first + 11 * SAMPLES).await?;
    Ok(say!("games a second: {one:.0} with one writer, {many:.0} with {WRITERS}; ratio {:.1}", many / one)?)
}

/// Sharing flushes is all that many writers gain over one, so this bounds the gain.
fn flush_time(folder: &Path) -> Result<Duration> {
    let mut file = tempfile::tempfile_in(folder)?;
    let flush = |_| {
        let (result, time) = bench::timed(|| file.rewind().and(file.write_all(&[1; 4096])).and(file.sync_all()));
        result.map(|()| time)
    };
    Ok(quantile(&mut (0..200).map(flush).collect::<Result<Vec<_>, _>>()?, 0.5))
}

struct Filled {
    database: Database,
    players: u32,
}

impl Filled {
    async fn new(path: &Path, games: u32) -> Result<Self> {
        let filled = Self { database: open(path).await?, players: games / GAMES_PER_PLAYER };
        in_parallel(256, 0..filled.players, async |index| add_player(&filled.database, filled.player(index)).await)
            .await?;
        in_parallel(256, 0..games, async |index| filled.add_game(index).await).await?;
        Ok(filled)
    }

    fn player(&self, index: u32) -> PlayerId {
        PlayerId(format!("{:024x}", scatter(index % self.players)))
    }

    async fn add_game(&self, index: u32) -> api::Result<()> {
        let outcome = Outcome::ALL[(scatter(index) >> 32) as usize % 3];
        let level = Level::ALL[(scatter(index) >> 48) as usize % 4];
        add_game(&self.database, self.player(index), game(index, level, outcome)).await
    }

    async fn read_player(&self, index: u32) -> api::Result<()> {
        let id = self.player(index);
        self.database.read("bench", async move |tx| Profile::read(tx, &id).await.map(drop)).await
    }

    async fn read_history(&self, index: u32) -> api::Result<()> {
        let id = self.player(index);
        self.database.read("bench", async move |tx| StoredGame::page(tx, &id, None, 20).await.map(drop)).await
    }

    async fn read_ratings(&self) -> api::Result<()> {
        let ranking = rating_ranking(RatingKind::Solo, None, false);
        self.database.read("bench", async move |tx| ranking.top::<RatingEntry>(tx, 20).await).await.map(drop)
    }

    async fn read_leaders(&self, id_prefix: Option<PlayerId>) -> api::Result<()> {
        let board =
            Leaderboard { group: None, size: Size::STANDARD, difficulty: Difficulty::Level(Level::Hard), id_prefix };
        let read = self
            .database
            .read("bench", async move |tx| board.ranking(tx, true).await?.top::<LeaderboardEntry>(tx, 20).await);
        read.await.map(drop)
    }
}
