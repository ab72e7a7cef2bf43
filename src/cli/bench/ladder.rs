use anyhow::Result;

use super::games::{self, Player, name};
use crate::analysis::Level;
use crate::cli::say;
use crate::engine::Engine;
use crate::rules::{Side, Status};

pub(super) fn run(games: u32) -> Result<()> {
    let engine = Engine::new();
    let players: Vec<Player> = std::iter::once(None).chain(Level::ALL.iter().copied().map(Some)).collect();
    say!("{:10} {:10} {:>5} {:>5} {:>5} {:>6}", "level", "against", "won", "drawn", "lost", "score")?;
    for &[weaker, stronger] in players.array_windows() {
        let (mut won, mut drawn, mut lost) = (0, 0, 0);
        for seed in 0..games {
            let (side, order) =
                if seed % 2 == 0 { (Side::Red, [stronger, weaker]) } else { (Side::Blue, [weaker, stronger]) };
            match games::play(order, seed, &engine, |_, _, _| ())?.status() {
                Status::Won { winner } if winner == side => won += 1,
                Status::Won { .. } => lost += 1,
                _ => drawn += 1,
            }
        }
        let score = f64::from(100 * won + 50 * drawn) / f64::from(games);
        say!("{:10} {:10} {won:5} {drawn:5} {lost:5} {score:5.1}%", name(stronger), name(weaker))?;
    }
    Ok(())
}
