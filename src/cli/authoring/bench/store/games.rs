//! Many players with a few games each.

use std::io::{Seek, Write};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::{SAMPLES, compare, game, in_parallel, open, scratch};
use crate::cli::authoring::bench::{quantile, timed};
use crate::cli::say;
use crate::engine::analysis::Level;
use crate::engine::rules::Outcome;
use crate::engine::rules::bitboard::Bitboard;
use crate::server::store::{Leaderboard, PlayerChange, PlayerId, Store, StoreError};

const GAMES_PER_PLAYER: u32 = 10;
const WRITERS: u32 = 64;

type Operation = fn(&Filled, u32) -> Result<(), StoreError>;

const OPERATIONS: [(&str, Operation); 5] = [
    ("read a record", |filled, index| filled.store.player(&filled.player(index)).map(drop)),
    ("read history", |filled, index| filled.store.games(&filled.player(index), None, 20).map(drop)),
    ("read leaders", |filled, _| filled.store.leaders(&hard(), None, 20).map(drop)),
    ("a rare prefix", |filled, index| filled.store.leaders(&hard(), Some(&filled.player(index)), 20).map(drop)),
    ("store a game", Filled::put_game),
];

fn hard() -> Leaderboard {
    Leaderboard { group: None, size: "7x6".into(), difficulty: "hard".into() }
}

pub(in crate::cli::authoring::bench) fn run(folder: &Path, games: u32) -> Result<()> {
    let scratch = scratch(folder)?;
    let small = Filled::new(&scratch.path().join("small.db"), games / 10)?;
    let large = Filled::new(&scratch.path().join("large.db"), games)?;
    say!("{:16} {:>10} {:>10} {:>6}", "median, games:", games / 10, games, "ratio")?;
    for (name, operation) in OPERATIONS {
        compare(name, [&small, &large], |filled, index| operation(filled, games + index))?;
    }
    say!("a bare flush of this disk: {:.1?}", flush_time(scratch.path())?)?;
    let rate = |writers, indices: Range<u32>| {
        let (result, time) = timed(|| in_parallel(writers, indices.clone(), |index| large.put_game(index)));
        result.map(|()| indices.len() as f64 / time.as_secs_f64())
    };
    let first = games + SAMPLES;
    let (one, many) = (rate(1, first..first + SAMPLES)?, rate(WRITERS, first + SAMPLES..first + 11 * SAMPLES)?);
    Ok(say!("games a second: {one:.0} with one writer, {many:.0} with {WRITERS}; ratio {:.1}", many / one)?)
}

/// Sharing flushes is all that many writers gain over one, so this bounds the gain.
fn flush_time(folder: &Path) -> Result<Duration> {
    let mut file = tempfile::tempfile_in(folder)?;
    let flush = |_| {
        let (result, time) = timed(|| file.rewind().and(file.write_all(&[1; 4096])).and(file.sync_all()));
        result.map(|()| time)
    };
    Ok(quantile(&mut (0..200).map(flush).collect::<Result<Vec<_>, _>>()?, 0.5))
}

struct Filled {
    store: Store,
    players: u32,
}

impl Filled {
    fn new(path: &Path, games: u32) -> Result<Self> {
        let store = open(path)?;
        let filled = Self { store, players: games / GAMES_PER_PLAYER };
        let change = || PlayerChange { name: "A player".parse().ok(), ..PlayerChange::default() };
        in_parallel(256, 0..filled.players, |index| {
            filled.store.put_player(&filled.player(index), change()).map(drop)
        })?;
        in_parallel(256, 0..games, |index| filled.put_game(index))?;
        Ok(filled)
    }

    /// Real ids are random, so neighbouring indices are far apart.
    fn player(&self, index: u32) -> PlayerId {
        format!("{:024x}", u128::from(index % self.players).hash()).parse().expect("hexadecimal is an id")
    }

    fn put_game(&self, index: u32) -> Result<(), StoreError> {
        let noise = u128::from(index).hash();
        let outcome = Outcome::ALL[(noise >> 32) as usize % 3];
        let level = Level::ALL[(noise >> 48) as usize % 4];
        self.store.put_game(&self.player(index), game(index, level, outcome)).map(drop)
    }
}
