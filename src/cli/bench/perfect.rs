use anyhow::Result;

use super::{games, quantile, timed};
use crate::analysis::Level;
use crate::cli::say;
use crate::engine::Engine;
use crate::rules::{Game, Side, Status};

pub(super) fn run(games: u32) -> Result<()> {
    let engine = Engine::new();
    let mut perfect = Vec::new();
    let mut hard = Vec::new();
    let mut inexact = 0;
    let mut not_won_as_red = 0;
    let mut played = Vec::new();
    for seed in 0..games {
        let mut players = [Some(Level::Perfect), [None, Some(Level::Medium), Some(Level::Hard)][seed as usize % 3]];
        players.rotate_left(seed as usize % 2);
        let game = games::play(players, seed, &engine, |level, choice, time| match level {
            Level::Perfect => {
                perfect.push(time);
                inexact += u32::from(!choice.exact);
            }
            Level::Hard => hard.push(time),
            _ => {}
        })?;
        not_won_as_red += u32::from(seed % 2 == 0 && game.status() != Status::Won { winner: Side::Red });
        played.push(game);
    }
    say!("{games} games: {inexact} of {} moves not exact, {not_won_as_red} games not won as red", perfect.len())?;
    let slow = quantile(&mut perfect, 0.99);
    let hard = quantile(&mut hard, 0.99);
    let ratio = slow.div_duration_f64(hard);
    let slowest = quantile(&mut perfect, 1.0);
    say!("99th percentile: perfect {slow:.2?}, hard {hard:.2?}, ratio {ratio:.1}; slowest move {slowest:.2?}")?;

    let positions = played.iter().flat_map(Game::plies).map(|(position, _)| position);
    report("positions analysed", positions, |position, engine| engine.analyse(position).is_exact())?;
    report("games reviewed", played.iter(), |game, engine| engine.review(game).is_exact())
}

/// The share of the cases that an engine which starts cold does exactly.
fn report<T>(what: &str, cases: impl Iterator<Item = T>, is_exact: impl Fn(T, &Engine) -> bool) -> Result<()> {
    let engine = Engine::new();
    let (exact, mut times): (Vec<_>, Vec<_>) = cases.map(|case| timed(|| is_exact(case, &engine))).unzip();
    let proved = exact.iter().filter(|&&exact| exact).count();
    let all = exact.len();
    let share = 100.0 * proved as f64 / all as f64;
    let median = quantile(&mut times, 0.5);
    let slow = quantile(&mut times, 0.99);
    Ok(say!("{proved} of {all} {what} exactly ({share:.2}%); median {median:.2?}, 99th percentile {slow:.2?}")?)
}
