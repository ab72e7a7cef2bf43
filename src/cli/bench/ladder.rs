use anyhow::Result;

use super::games::{self, Player, Tally, name};
use crate::analysis::Level;
use crate::cli::say;
use crate::engine::Engine;
use crate::rules::{Side, Size};

pub(super) fn run(games: u32) -> Result<()> {
    let engine = Engine::new();
    let players: Vec<Player> = std::iter::once(None).chain(Level::ALL.iter().copied().map(Some)).collect();
    say!("{:10} {:10} {:>5} {:>5} {:>5} {:>6}", "level", "against", "won", "drawn", "lost", "score")?;
    for &[weaker, stronger] in players.array_windows() {
        let mut tally = Tally::default();
        for seed in 0..games {
            let (side, order) =
                if seed % 2 == 0 { (Side::Red, [stronger, weaker]) } else { (Side::Blue, [weaker, stronger]) };
            tally.count(side, &games::play(Size::STANDARD, order, seed, &engine, |_, _, _| ())?);
        }
        let Tally { won, drawn, lost } = tally;
        let score = f64::from(100 * won + 50 * drawn) / f64::from(games);
        say!("{:10} {:10} {won:5} {drawn:5} {lost:5} {score:5.1}%", name(stronger), name(weaker))?;
    }
    Ok(())
}
