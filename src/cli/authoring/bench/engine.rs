use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::games::{self, Player};
use super::{quantile, timed};
use crate::cli::say;
use crate::engine::Engine;
use crate::engine::budget::Budget;
use crate::engine::lookahead::evaluation::LINE_POINTS;
use crate::engine::lookahead::{self, Evaluation, Plan, Value};
use crate::engine::rules::{Game, Position, Size};
use crate::engine::textbook::{Board, WIN};

pub(super) fn run() -> Result<()> {
    let games = games::unfinished(18)?;
    against_textbook(&games)?;
    move_costs(&games)?;
    deep_searches()
}

/// A search like `hard`'s, to any depth.
const fn plan_for(depth: usize) -> Plan {
    Plan { depth, nodes: u64::MAX, evaluation: Evaluation::OpenLines, margin: Some(2) }
}

fn against_textbook(games: &[Game]) -> Result<()> {
    let plan = plan_for(10);
    let mut ours = Duration::ZERO;
    let mut textbook = Duration::ZERO;
    let games: Vec<_> = games.iter().step_by(4).collect();
    for game in &games {
        let mut board = Board::new(game);
        let (report, our_time) = timed(|| lookahead::search(game.position(), plan, &Budget::unlimited()));
        let (value, their_time) = timed(|| board.alpha_beta(plan.depth, -WIN, WIN, LINE_POINTS));
        let agree = report.depth < plan.depth || report.moves[0].1 == Value::points(value as i16);
        ensure!(agree, "the two searches disagree");
        (ours, textbook) = (ours + our_time, textbook + their_time);
    }
    let count = games.len() as u32;
    let ratio = textbook.div_duration_f64(ours);
    say!(
        "\n10 plies, mean of {count} positions: {:.2?}; textbook alpha-beta {:.2?}; {ratio:.0} times faster",
        ours / count,
        textbook / count
    )?;
    Ok(())
}

fn move_costs(games: &[Game]) -> Result<()> {
    say!("\nA move, over {} positions:\n{:12} {:>10} {:>10}", games.len(), "player", "mean", "99%")?;
    for player in Player::levels().chain(Player::strengths()) {
        let opponent = player.opponent().context("only random play is no opponent")?;
        let engine = Engine::new().within(&Budget::unlimited());
        let time = |game: &Game| timed(|| engine.choose(game, opponent, 0)).1;
        let mut times: Vec<_> = games.iter().map(time).collect();
        let mean = times.iter().sum::<Duration>() / times.len() as u32;
        say!("{player:12} {mean:>10.2?} {:>10.2?}", quantile(&mut times, 0.99))?;
    }
    Ok(())
}

fn deep_searches() -> Result<()> {
    say!("\nThe empty 7x7 board:")?;
    let empty = Position::new(Size::new(7, 7)?);
    for depth in [5, 12, 16] {
        let budget = Budget::unlimited();
        let (report, time) = timed(|| lookahead::search(&empty, plan_for(depth), &budget));
        say!("depth {:2} {time:>10.2?} {:>10} nodes", report.depth, budget.nodes())?;
    }
    Ok(())
}
