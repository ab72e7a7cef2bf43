//! How often each tenth strength does what is known of people: takes a win, blocks, and plays under a threat.

use anyhow::{Context, Result};

use super::games::{self, Player};
use crate::cli::say;
use crate::engine::Engine;
use crate::engine::rules::lines::Direction;
use crate::engine::rules::{Column, Position, Side, Size};

const HABITS: [&str; 7] = ["win |", "win -", "win /", "block |", "block -", "block /", "under"];

/// A position that tests one of the [`HABITS`], and the columns that show it.
struct Test {
    habit: usize,
    position: Position,
    columns: Vec<Column>,
}

pub(super) fn run(games: u32) -> Result<()> {
    let engine = Engine::new();
    let mut tests = Vec::new();
    for seed in 0..games {
        let game = games::casual(Size::STANDARD, seed, &engine)?;
        tests.extend(game.plies().filter_map(|(position, _)| Test::of(position)));
    }

    let tests_of = |habit| tests.iter().filter(move |test| test.habit == habit);
    let cells =
        |cell: &dyn Fn(usize) -> String| (0..HABITS.len()).map(|it| format!("{:>9}", cell(it))).collect::<String>();
    say!("{:12}{}", "", cells(&|habit| HABITS[habit].to_owned()))?;
    say!("{:12}{}", "positions", cells(&|habit| tests_of(habit).count().to_string()))?;
    // From 80 up, the odds of a slip are nil.
    for player in Player::strengths().take(9) {
        let opponent = player.opponent().context("a strength is an opponent")?;
        let share = |habit| {
            let shows = |(test, seed): &(&Test, u32)| {
                engine.choose(test.position, opponent, *seed).is_some_and(|it| test.columns.contains(&it.column))
            };
            let shown = tests_of(habit).zip(games..).filter(shows).count();
            format!("{:.1}%", 100.0 * shown as f64 / tests_of(habit).count() as f64)
        };
        say!("{player:12}{}", cells(&share))?;
    }
    Ok(())
}

impl Test {
    fn of(position: Position) -> Option<Self> {
        let (mover, opponent) = (position.turn(), position.turn().opponent());
        let winning = |side| position.winning_columns(side).collect::<Vec<_>>();
        let (habit, columns) = match (&winning(mover)[..], &winning(opponent)[..]) {
            (&[win], _) => (way(&position, mover, win)?, vec![win]),
            ([], &[block]) => (3 + way(&position, opponent, block)?, vec![block]),
            ([], []) => {
                let (under, safe): (Vec<_>, Vec<_>) = position.successors().partition(|(_, child)| child.can_win_now());
                (!under.is_empty() && !safe.is_empty())
                    .then(|| (6, under.iter().map(|&(column, _)| column).collect()))?
            }
            _ => return None,
        };
        Some(Self { habit, position, columns })
    }
}

/// 0, 1 or 2 for a line along a column, a row or a diagonal; `None` if the disc makes several.
fn way(position: &Position, side: Side, column: Column) -> Option<usize> {
    let mut ways =
        Direction::ALL.into_iter().zip([0, 1, 2, 2]).filter(|it| position.completes_line(side, column, it.0));
    let (_, way) = ways.next()?;
    ways.next().is_none().then_some(way)
}
