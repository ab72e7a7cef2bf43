//! Many matches between people.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::{SAMPLES, add_player, compare, in_parallel, open, scatter, scratch};
use crate::cli::say;
use crate::engine::rules::{Game, Side};
use crate::server::database::Database;
use crate::server::matches::{self, Action, MatchFilter, MatchId, NewMatch, Terms, Topic};
use crate::server::players::PlayerId;

/// There are as many in both databases, so that each player's own history grows too.
const PLAYERS: u32 = 1000;

pub(in crate::cli::authoring::bench) async fn run(folder: &Path, matches: u32) -> Result<()> {
    let scratch = scratch(folder)?;
    let small = filled(&scratch.path().join("small.db"), matches / 10).await?;
    let large = filled(&scratch.path().join("large.db"), matches).await?;
    let both = [&small, &large];
    say!("{:16} {:>10} {matches:>10} {:>6}", "median, matches:", matches / 10, "ratio")?;
    let act = async |database: &Database, index, action| {
        database
            .write("bench", async move |tx| matches::act(tx, &id(index), &player(index), &action).await.map(drop))
            .await
    };
    compare("a move", both, async |database, index| {
        act(database, index, Action::Play { ply: 3, typed: "4".into(), reply: None }).await
    })
    .await?;
    compare("a resignation", both, async |database, index| act(database, index, Action::Resign).await).await?;
    let page = async |database: &Database, index| {
        database
            .read("bench", async move |tx| MatchFilter::default().page(tx, &player(index), None, 20).await.map(drop))
            .await
    };
    compare("a page", both, page).await?;
    let feed = async |database: &Database, topic, index| {
        matches::feed_page(database, topic, Some(1 + (scatter(index) % 1000) as i64), 20).await.map(drop)
    };
    compare("the key's feed", both, async |database, index| feed(database, Topic::All, index).await).await?;
    compare("a player's feed", both, async |database, index| feed(database, Topic::Player(player(index)), index).await)
        .await
}

/// The first matches are in play, and the rest are finished.
async fn filled(path: &Path, matches: u32) -> Result<Database> {
    let database = open(path).await?;
    in_parallel(256, 0..PLAYERS, async |index| add_player(&database, player(index)).await).await?;
    let [begun, won]: [Game; 2] = ["44".parse()?, "4343434".parse()?];
    let create = async |index| {
        let new = NewMatch {
            id: id(index),
            players: vec![(Side::Red, player(index)), (Side::Blue, player(index + 1))],
            game: if index < SAMPLES { begun.clone() } else { won.clone() },
            time_per_move: Some(Duration::from_hours(24)),
            terms: Terms { is_rated: index < SAMPLES, group: None },
            start: matches::Start::AtOnce,
        };
        database.write("bench", async move |tx| new.create(tx, true).await.map(drop)).await
    };
    in_parallel(256, 0..matches.max(SAMPLES), create).await?;
    Ok(database)
}

fn id(index: u32) -> MatchId {
    MatchId(format!("{:032x}", scatter(index)))
}

fn player(index: u32) -> PlayerId {
    PlayerId((index % PLAYERS).to_string())
}
