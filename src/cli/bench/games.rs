//! Seeded games between levels, for the benchmarks to measure.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::timed;
use crate::analysis::{Choice, Level};
use crate::engine::Engine;
use crate::rules::{Game, Side, Size, Status};

/// A level, or with `None` random play.
pub(super) type Player = Option<Level>;

pub(super) fn name(player: Player) -> &'static str {
    player.map_or("random", Level::name)
}

/// Plays a game, and tells `observe` of each level's moves.
pub(super) fn play(
    size: Size,
    players: [Player; 2],
    seed: u32,
    engine: &Engine,
    mut observe: impl FnMut(Level, Choice, Duration),
) -> Result<Game> {
    let mut game = Game::new(size);
    let mut random = ChaCha8Rng::seed_from_u64(seed.into());
    while !game.position().is_over() {
        let column = if let Some(level) = players[game.moves().len() % 2] {
            let (choice, time) = timed(|| engine.choose(&game, level, seed));
            let choice = choice.context("a level found no move")?;
            observe(level, choice, time);
            choice.column
        } else {
            let legal: Vec<_> = game.position().legal_columns().collect();
            legal[random.next_u32() as usize % legal.len()]
        };
        game.play(column)?;
    }
    Ok(game)
}

/// Every unfinished state of some games among `easy`, `medium` and `hard`.
pub(super) fn unfinished(games: u32) -> Result<Vec<Game>> {
    let engine = Engine::new();
    let mut states = Vec::new();
    let level = |index: u32| Some([Level::Easy, Level::Medium, Level::Hard][index as usize % 3]);
    for seed in 0..games {
        let mut state = Game::new(Size::STANDARD);
        for &column in play(Size::STANDARD, [level(seed), level(seed / 3)], seed, &engine, |_, _, _| ())?.moves() {
            states.push(state.clone());
            state.play(column)?;
        }
    }
    Ok(states)
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) won: u32,
    pub(super) drawn: u32,
    pub(super) lost: u32,
}

impl Tally {
    pub(super) fn count(&mut self, side: Side, game: &Game) {
        match game.status() {
            Status::Won { winner } if winner == side => self.won += 1,
            Status::Won { .. } => self.lost += 1,
            _ => self.drawn += 1,
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} won, {} drawn and {} lost", self.won, self.drawn, self.lost)
    }
}
