//! How the SQLite store's costs grow with what it holds.

pub(super) mod games;
pub(super) mod history;
pub(super) mod matches;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures_util::{TryStreamExt, stream};
use tempfile::TempDir;

use super::quantile;
use crate::api;
use crate::cli::say;
use crate::engine::analysis::Level;
use crate::engine::rules::bitboard::Bitboard;
use crate::engine::rules::{Game, Outcome, Side};
use crate::server::database::{Database, Location};
use crate::server::metrics::Metrics;
use crate::server::players::{Player, PlayerId, PlayerName};
use crate::server::records::{self, Difficulty, GameId, StoredGame};

const SAMPLES: u32 = 2000;

pub(super) fn block_on(benchmark: impl Future<Output = Result<()>>) -> Result<()> {
    actix_web::rt::System::new().block_on(benchmark)
}

fn scratch(folder: &Path) -> Result<TempDir> {
    tempfile::tempdir_in(folder).with_context(|| format!("cannot write in {}", folder.display()))
}

async fn open(path: &Path) -> Result<Database> {
    Location::Sqlite(path.into()).open(&Arc::new(Metrics::new())).await?.context("no store")
}

async fn timed(operation: impl Future<Output = api::Result<()>>) -> Result<Duration> {
    let started = Instant::now();
    operation.await?;
    Ok(started.elapsed())
}

/// Prints an operation's median time on something small and something large. They take turns, to meet the same noise.
async fn compare<T>(name: &str, subjects: [&T; 2], operation: impl AsyncFn(&T, u32) -> api::Result<()>) -> Result<()> {
    let mut times = [Vec::new(), Vec::new()];
    for index in 0..SAMPLES {
        for (subject, times) in subjects.iter().zip(&mut times) {
            times.push(timed(operation(subject, index)).await?);
        }
    }
    let [small, large] = times.map(|mut times| quantile(&mut times, 0.5));
    Ok(say!("{name:16} {small:>10.1?} {large:>10.1?} {:>6.2}", large.div_duration_f64(small))?)
}

async fn in_parallel(
    writers: usize,
    indices: Range<u32>,
    work: impl AsyncFn(u32) -> api::Result<()>,
) -> api::Result<()> {
    stream::iter(indices.map(Ok)).try_for_each_concurrent(writers, |index| work(index)).await
}

async fn add_player(database: &Database, id: PlayerId) -> api::Result<()> {
    database
        .write("bench", async move |tx| Player::create(tx, &id, &PlayerName("A player".into())).await.map(drop))
        .await
}

async fn add_game(database: &Database, id: PlayerId, game: StoredGame) -> api::Result<()> {
    database.write("bench", async move |tx| records::add_game(tx, &mut Player::lock(tx, &id).await?, &game).await).await
}

/// Real ids are random, so those of neighbouring indices must be far apart.
fn scatter(index: u32) -> u64 {
    u128::from(index).hash()
}

/// A game with an id and moves of its own.
fn game(index: u32, level: Level, outcome: Outcome) -> StoredGame {
    let id = GameId(format!("{:032x}", scatter(index)));
    let game = StoredGame::new(id, &Game::default(), Side::Red, Difficulty::Level(level), None);
    StoredGame { moves: format!("4444{:o}", scatter(index)), outcome, verified: outcome == Outcome::Win, ..game }
}
