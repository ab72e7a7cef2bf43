use std::time::Duration;

use anyhow::Result;

use super::games::{self, Player, Tally};
use super::{quantile, timed};
use crate::cli::say;
use crate::engine::Engine;
use crate::engine::analysis::{Grade, GradedMove, Level};
use crate::engine::rules::{Game, Side, Size};

pub(super) fn run(size: Size, games: u32, time: Duration) -> Result<()> {
    const OPPONENTS: [Player; 4] =
        [Player::Random, Player::Level(Level::Medium), Player::Level(Level::Hard), Player::Level(Level::Perfect)];
    let cold = || Engine::new().with_time(time);
    let engine = cold();
    let mut perfect = Vec::new();
    let mut hard = Vec::new();
    let mut inexact = 0;
    let mut as_red = Tally::default();
    let mut as_blue = Tally::default();
    let mut played = Vec::new();
    for seed in 0..games {
        let opponent = OPPONENTS[seed as usize / 2 % OPPONENTS.len()];
        let mut players = [Player::Level(Level::Perfect), opponent];
        players.rotate_left(seed as usize % 2);
        let game = games::play(size, players, seed, &engine, |player, choice, time| match player {
            Player::Level(Level::Perfect) => {
                perfect.push(time);
                inexact += u32::from(!choice.exact);
            }
            Player::Level(Level::Hard) => hard.push(time),
            _ => {}
        })?;
        if seed % 2 == 0 {
            as_red.count(Side::Red, &game)
        } else {
            as_blue.count(Side::Blue, &game)
        }
        played.push(game);
    }
    say!(
        "{games} games of {size}: {inexact} of {} moves not exact; as red {as_red}, as blue {as_blue}",
        perfect.len()
    )?;
    let slow = quantile(&mut perfect, 0.99);
    let hard = quantile(&mut hard, 0.99);
    let ratio = slow.div_duration_f64(hard);
    let slowest = quantile(&mut perfect, 1.0);
    say!("99th percentile: perfect {slow:.2?}, hard {hard:.2?}, ratio {ratio:.1}; slowest move {slowest:.2?}")?;

    let positions = played.iter().flat_map(Game::plies).map(|(position, _)| position);
    report("positions analysed", cold(), positions, |position, engine| engine.analyse(position).is_exact())?;
    report("games reviewed", cold(), played.iter(), |game, engine| engine.review(game).is_exact())?;
    report("games reviewed with all lines", cold(), played.iter(), has_all_lines)?;
    let casual: Vec<_> = (0..games).map(|seed| games::casual(size, seed, &engine)).collect::<Result<_>>()?;
    report("casual games reviewed with all lines", cold(), casual.iter(), has_all_lines)?;

    // Its own games keep to the book's lines. Random ones do not.
    let random: Vec<_> = (0..games)
        .map(|seed| games::play(size, [Player::Random; 2], seed, &engine, |_, _, _| ()))
        .collect::<Result<_>>()?;
    let positions = random.iter().zip((0..16).cycle()).filter_map(|(game, discs)| game.plies().nth(discs));
    report("random openings analysed", cold(), positions, |(position, _), engine| engine.analyse(position).is_exact())
}

fn has_all_lines(game: &Game, engine: &Engine) -> bool {
    let is_shown =
        |graded: &GradedMove| graded.grade == Grade::Best || graded.best_line.is_some() && graded.refutation.is_some();
    let review = engine.review_with_lines(game);
    review.is_exact() && review.moves.iter().all(is_shown)
}

/// The share of the cases that an engine does exactly.
fn report<T>(
    what: &str,
    engine: Engine,
    cases: impl Iterator<Item = T>,
    is_exact: impl Fn(T, &Engine) -> bool,
) -> Result<()> {
    let (exact, mut times): (Vec<_>, Vec<_>) = cases.map(|case| timed(|| is_exact(case, &engine))).unzip();
    let proved = exact.iter().filter(|&&exact| exact).count();
    let all = exact.len();
    let share = 100.0 * proved as f64 / all as f64;
    let median = quantile(&mut times, 0.5);
    let slow = quantile(&mut times, 0.99);
    Ok(say!("{proved} of {all} {what} exactly ({share:.2}%); median {median:.2?}, 99th percentile {slow:.2?}")?)
}
