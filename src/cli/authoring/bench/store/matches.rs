//! Many matches between people.

use std::path::Path;

use anyhow::Result;
use jiff::SignedDuration;

use super::{SAMPLES, compare, in_parallel, open, scratch};
use crate::cli::say;
use crate::engine::rules::bitboard::Bitboard;
use crate::engine::rules::{Game, Side};
use crate::server::store::{
    Action, MatchId, MatchQuery, NewMatch, Opening, PlayerChange, PlayerId, Store, StoreError, Terms,
};

/// As many in both databases, so that each player's own history grows too.
const PLAYERS: u32 = 1000;

pub(in crate::cli::authoring::bench) fn run(folder: &Path, matches: u32) -> Result<()> {
    let scratch = scratch(folder)?;
    let small = filled(&scratch.path().join("small.db"), matches / 10)?;
    let large = filled(&scratch.path().join("large.db"), matches)?;
    say!("{:16} {:>10} {matches:>10} {:>6}", "median, matches:", matches / 10, "ratio")?;
    let act = |store: &Store, index, action| store.act(&id(index), &player(index), action)?.map(drop).map_err(refused);
    compare("a move", [&small, &large], |store, index| act(store, index, Action::Play { ply: 3, typed: "4".into() }))?;
    compare("a resignation", [&small, &large], |store, index| act(store, index, Action::Resign))?;
    compare("a page", [&small, &large], |store, index| {
        store.matches_of(&player(index), &MatchQuery { stage: None, opponent: None, before: None, limit: 20 }).map(drop)
    })
}

/// The first matches are in play, and the rest are finished.
fn filled(path: &Path, matches: u32) -> Result<Store> {
    let store = open(path)?;
    let change = || PlayerChange { name: "A player".parse().ok(), ..PlayerChange::default() };
    in_parallel(256, 0..PLAYERS, |index| store.put_player(&player(index), change()).map(drop))?;
    let [open, won]: [Game; 2] = ["44".parse()?, "4343434".parse()?];
    in_parallel(256, 0..matches.max(SAMPLES), |index| {
        let new = NewMatch {
            players: vec![(Side::Red, player(index)), (Side::Blue, player(index + 1))],
            game: if index < SAMPLES { open.clone() } else { won.clone() },
            time_per_move: SignedDuration::from_hours(24),
            terms: Terms { is_rated: index < SAMPLES, group: None },
            invite: None,
            request: None,
        };
        store.create_match(new, Opening { id: id(index), most_open: None })?.map(drop).map_err(refused)
    })?;
    Ok(store)
}

/// Real ids are random.
fn id(index: u32) -> MatchId {
    format!("{:032x}", u128::from(index).hash()).parse().expect("hexadecimal is an id")
}

fn player(index: u32) -> PlayerId {
    (index % PLAYERS).to_string().parse().expect("a number is an id")
}

fn refused(refusal: impl ToString) -> StoreError {
    StoreError::Failed(refusal.to_string())
}
