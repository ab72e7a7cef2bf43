//! How well the chances foretell games between two players of one strength.

use std::time::Duration;

use anyhow::Result;

use super::games::{self, Player};
use super::timed;
use crate::cli::say;
use crate::engine::Engine;
use crate::engine::analysis::Strength;
use crate::engine::budget::Budget;
use crate::engine::rules::{Size, Status};

/// Positions of one game share its result, so only one in this many is taken.
const STRIDE: usize = 5;

pub(super) fn run(size: Size, strength: Strength, games: u32) -> Result<()> {
    let engine = Engine::new().within(&Budget::unlimited());
    let (mut forecasts, mut time) = (Vec::new(), Duration::ZERO);
    for seed in 0..games {
        let game = games::play(size, [Player::Strength(strength); 2], seed, &engine, |_, _, _| ())?;
        for (position, _) in game.plies().skip(seed as usize % STRIDE).step_by(STRIDE) {
            let (chance, taken) = timed(|| strength.chance(position));
            let result =
                if let Status::Won { winner } = game.status() { f64::from(winner == position.turn()) } else { 0.5 };
            forecasts.push((chance, result));
            time += taken;
        }
    }
    forecasts.sort_by(|a, b| a.0.total_cmp(&b.0));
    say!("mean chance  mean result")?;
    for fifth in forecasts.chunks(forecasts.len().div_ceil(5)) {
        say!("{:11.3}  {:11.3}", mean(fifth, |chance, _| chance), mean(fifth, |_, result| result))?;
    }
    let brier = mean(&forecasts, |chance, result| (chance - result).powi(2));
    Ok(say!("{} positions, Brier score {brier:.3}, {:.2?} each", forecasts.len(), time / forecasts.len() as u32)?)
}

fn mean(forecasts: &[(f64, f64)], of: fn(f64, f64) -> f64) -> f64 {
    forecasts.iter().map(|&(chance, result)| of(chance, result)).sum::<f64>() / forecasts.len() as f64
}
