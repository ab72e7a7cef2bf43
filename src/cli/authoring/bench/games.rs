//! Seeded games between levels and strengths, for the benchmarks to measure.

use std::fmt;
use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result};
use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::timed;
use crate::engine::Engine;
use crate::engine::analysis::{Choice, Level, Opponent, Strength};
use crate::engine::rules::{Game, Side, Size, Status};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Player {
    Random,
    Level(Level),
    Strength(Strength),
}

impl Player {
    pub(super) fn levels() -> impl Iterator<Item = Self> {
        Level::ALL.iter().copied().map(Self::Level)
    }

    /// The weakest strength, and every tenth.
    pub(super) fn strengths() -> impl Iterator<Item = Self> {
        std::iter::once(1).chain((10..=100).step_by(10)).filter_map(Strength::new).map(Self::Strength)
    }

    pub(super) fn opponent(self) -> Option<Opponent> {
        match self {
            Self::Random => None,
            Self::Level(level) => Some(level.into()),
            Self::Strength(strength) => Some(strength.into()),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.pad("random"),
            Self::Level(level) => level.fmt(f),
            Self::Strength(strength) => f.pad(&format!("strength {strength}")),
        }
    }
}

/// Plays a game, and tells `observe` of each move that is not random.
pub(super) fn play(
    size: Size,
    players: [Player; 2],
    seed: u32,
    engine: &Engine,
    mut observe: impl FnMut(Player, Choice, Duration),
) -> Result<Game> {
    let mut game = Game::new(size);
    let mut random = ChaCha8Rng::seed_from_u64(seed.into());
    while !game.position().is_over() {
        let player = players[game.moves().len() % 2];
        let column = if let Some(opponent) = player.opponent() {
            let (choice, time) = timed(|| engine.choose(&game, opponent, seed));
            let choice = choice.context("an opponent found no move")?;
            observe(player, choice, time);
            choice.column
        } else {
            let legal: Vec<_> = game.position().legal_columns().collect();
            legal[random.next_u32() as usize % legal.len()]
        };
        game.play(column)?;
    }
    Ok(game)
}

/// How `player` fares in one game for each seed, with each colour in turn.
pub(super) fn duel(size: Size, player: Player, against: Player, seeds: Range<u32>, engine: &Engine) -> Result<Tally> {
    let mut tally = Tally::default();
    for seed in seeds {
        let (side, order) =
            if seed % 2 == 0 { (Side::Red, [player, against]) } else { (Side::Blue, [against, player]) };
        tally.count(side, &play(size, order, seed, engine, |_, _, _| ())?);
    }
    Ok(tally)
}

/// A game between two of the strengths 30, 40, 50 and 60, which play much as people do.
pub(super) fn casual(size: Size, seed: u32, engine: &Engine) -> Result<Game> {
    let player = |index: u32| Strength::new(30 + 10 * (index % 4) as u8).map_or(Player::Random, Player::Strength);
    play(size, [player(seed), player(seed / 4)], seed, engine, |_, _, _| ())
}

/// Every unfinished state of some games among `easy`, `medium` and `hard`.
pub(super) fn unfinished(games: u32) -> Result<Vec<Game>> {
    let engine = Engine::new();
    let mut states = Vec::new();
    let level = |index: u32| Player::Level([Level::Easy, Level::Medium, Level::Hard][index as usize % 3]);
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
    /// A draw counts half.
    pub(super) fn points(&self) -> f64 {
        f64::from(self.won) + f64::from(self.drawn) / 2.0
    }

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
