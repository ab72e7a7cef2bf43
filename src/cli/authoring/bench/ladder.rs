//! Each level or tenth strength against the one below it.

use anyhow::Result;

use super::games::{self, Player, Tally};
use crate::cli::say;
use crate::engine::Engine;
use crate::engine::rules::Size;

/// The rungs come weakest first, and stand on random play.
pub(super) fn run(rungs: impl Iterator<Item = Player>, size: Size, games: u32) -> Result<()> {
    let engine = Engine::new();
    let players: Vec<_> = std::iter::once(Player::Random).chain(rungs).collect();
    say!("{:12} {:12} {:>5} {:>5} {:>5} {:>6}", "player", "against", "won", "drawn", "lost", "score")?;
    for &[weaker, stronger] in players.array_windows() {
        let tally @ Tally { won, drawn, lost } = games::duel(size, stronger, weaker, 0..games, &engine)?;
        let score = 100.0 * tally.points() / f64::from(games);
        say!("{stronger:12} {weaker:12} {won:5} {drawn:5} {lost:5} {score:5.1}%")?;
    }
    Ok(())
}
