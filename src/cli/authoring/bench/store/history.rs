//! One player with a long history.

use std::path::Path;
use std::thread;

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::{SAMPLES, compare, game, in_parallel, open, scratch};
use crate::cli::authoring::bench::{quantile, timed};
use crate::cli::say;
use crate::engine::analysis::Level;
use crate::engine::rules::Outcome;
use crate::engine::rules::bitboard::Bitboard;
use crate::server::store::{NewGame, PlayerChange, PlayerId, Store, StoreError};

const SHORT: u32 = 100;

/// Short histories would not stay so, were each not given only a few more games.
const SHORT_PLAYERS: u32 = SAMPLES / 10;

/// Some players with the same number of games.
struct Players {
    kind: &'static str,
    count: u32,
    games: u32,
}

pub(in crate::cli::authoring::bench) fn run(folder: &Path, games: u32) -> Result<()> {
    let scratch = scratch(folder)?;
    let store = &open(&scratch.path().join("history.db"))?;
    let short = Players { kind: "short", count: SHORT_PLAYERS, games: SHORT };
    let long = Players { kind: "long", count: 1, games };
    for players in [&short, &long] {
        let change = || PlayerChange { name: "A player".parse().ok(), ..PlayerChange::default() };
        (0..players.count).try_for_each(|index| store.put_player(&players.id(index), change()).map(drop))?;
        // One unbroken streak is the hardest to split.
        in_parallel(256, 0..players.count * players.games, |index| {
            players.put(store, index, index / players.count, Outcome::Win)
        })?;
    }
    let fresh = games.max(SHORT * SHORT_PLAYERS);
    say!("{:16} {SHORT:>10} {games:>10} {:>6}", "median, games:", "ratio")?;
    compare("store the latest", [&short, &long], |players, index| {
        players.put(store, fresh + index, fresh + index, Outcome::Win)
    })?;
    compare("store a late one", [&short, &long], |players, index| {
        players.put(store, fresh + SAMPLES + index, u128::from(index).hash() as u32 % players.games, Outcome::Loss)
    })?;

    thread::scope(|scope| {
        let erasure = scope.spawn(|| timed(|| store.erase(&long.id(0))));
        let meanwhile = (fresh + 2 * SAMPLES..).take_while(|_| !erasure.is_finished()).map(|index| {
            let (result, time) = timed(|| short.put(store, index, index, Outcome::Draw));
            result.map(|()| time)
        });
        let mut times = meanwhile.collect::<Result<Vec<_>, _>>()?;
        let (erased, time) = erasure.join().ok().context("the erasure panicked")?;
        erased?;
        let [median, slowest] = [0.5, 1.0].map(|share| quantile(&mut times, share));
        Ok(say!(
            "erasing the long history took {time:.1?}; another's writes took {median:.1?}, and {slowest:.1?} at most"
        )?)
    })
}

impl Players {
    fn id(&self, index: u32) -> PlayerId {
        format!("{}-{}", self.kind, index % self.count).parse().expect("that is an id")
    }

    fn put(&self, store: &Store, index: u32, second: u32, outcome: Outcome) -> Result<(), StoreError> {
        let game = NewGame { at: Timestamp::from_second(second.into()).ok(), ..game(index, Level::Hard, outcome) };
        store.put_game(&self.id(index), game).map(drop)
    }
}
