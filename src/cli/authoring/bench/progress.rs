//! How soon the next opponent fits a player. A strength stands in for the player.

use anyhow::Result;

use super::games::{self, Player};
use crate::cli::say;
use crate::engine::Engine;
use crate::engine::analysis::{Rating, Strength};
use crate::engine::rules::{Outcome, Size};

const REPORTED: [usize; 5] = [3, 5, 10, 20, Rating::GAMES];

pub(super) fn run(players: u32) -> Result<()> {
    let engine = Engine::new();
    say!("of {players} players, how many have an opponent within 12, and the furthest, after {REPORTED:?} games")?;
    for strength in (20..=90).step_by(10).filter_map(Strength::new) {
        let careers = (0..players).map(|player| errors(strength, player, &engine)).collect::<Result<Vec<_>>>()?;
        let columns = REPORTED.map(|games| {
            let errors = careers.iter().map(|errors| errors[games - 1]);
            format!("{:6} {:3}", errors.clone().filter(|&error| error <= 12).count(), errors.max().unwrap_or(0))
        });
        say!("strength {strength}:{}", columns.concat())?;
    }
    Ok(())
}

/// How far the next opponent is from the player, after each game.
fn errors(strength: Strength, player: u32, engine: &Engine) -> Result<Vec<u8>> {
    let (mut results, games) = (Vec::new(), Rating::GAMES as u32);
    let play = |seed| {
        let opponent = Rating::fit(&results).even_strength();
        let [player, engines] = [strength, opponent].map(Player::Strength);
        let outcome = match games::duel(Size::STANDARD, player, engines, seed..seed + 1, engine)?.points() {
            ..0.25 => Outcome::Loss,
            ..0.75 => Outcome::Draw,
            _ => Outcome::Win,
        };
        results.push((opponent.rating(), outcome));
        Ok(Rating::fit(&results).even_strength().get().abs_diff(strength.get()))
    };
    (player * games..(player + 1) * games).map(play).collect()
}
