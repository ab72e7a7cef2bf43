//! How the SQLite store's costs grow with what it holds.

pub(super) mod games;
pub(super) mod history;
pub(super) mod matches;

use std::ops::Range;
use std::path::Path;
use std::thread;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::{quantile, timed};
use crate::api::ENGINE_VERSION;
use crate::cli::say;
use crate::engine::analysis::Level;
use crate::engine::rules::bitboard::Bitboard;
use crate::engine::rules::{Outcome, Side};
use crate::server::store::{Location, NewGame, Played, Store, StoreError};

const SAMPLES: u32 = 2000;

fn scratch(folder: &Path) -> Result<TempDir> {
    tempfile::tempdir_in(folder).with_context(|| format!("cannot write in {}", folder.display()))
}

fn open(path: &Path) -> Result<Store> {
    Location::Sqlite(path.into()).open()?.context("no store")
}

/// Prints an operation's median time on something small and something large. They take turns, to meet the same noise.
fn compare<T>(name: &str, subjects: [&T; 2], operation: impl Fn(&T, u32) -> Result<(), StoreError>) -> Result<()> {
    let mut times = [Vec::new(), Vec::new()];
    for index in 0..SAMPLES {
        for (subject, times) in subjects.iter().zip(&mut times) {
            let (result, time) = timed(|| operation(subject, index));
            times.push(result.map(|()| time)?);
        }
    }
    let [small, large] = times.map(|mut times| quantile(&mut times, 0.5));
    Ok(say!("{name:16} {small:>10.1?} {large:>10.1?} {:>6.2}", large.div_duration_f64(small))?)
}

fn in_parallel(threads: u32, indices: Range<u32>, work: impl Fn(u32) -> Result<(), StoreError> + Sync) -> Result<()> {
    thread::scope(|scope| {
        let share = |thread| indices.clone().skip(thread as usize).step_by(threads as usize);
        let work = &work;
        let workers: Vec<_> =
            (0..threads).map(share).map(|mut share| scope.spawn(move || share.try_for_each(work))).collect();
        workers.into_iter().try_for_each(|worker| Ok(worker.join().ok().context("a writer panicked")??))
    })
}

/// A game with an id and moves of its own. Real ids are random.
fn game(index: u32, level: Level, outcome: Outcome) -> NewGame {
    let noise = u128::from(index).hash();
    let size = "7x6".into();
    let difficulty = level.name().into();
    let moves = format!("4444{noise:o}");
    NewGame {
        id: format!("{noise:032x}").parse().expect("hexadecimal is an id"),
        played: Played {
            size,
            difficulty,
            side: Side::Red,
            first: Side::Red,
            moves,
            resigned: false,
            seed: None,
            group: None,
        },
        outcome,
        verified: outcome == Outcome::Win,
        doubt: None,
        engine_version: ENGINE_VERSION.into(),
        at: None,
    }
}
