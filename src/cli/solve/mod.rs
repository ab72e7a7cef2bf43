//! `fourinarow solve`: exact scores for a file of positions.

mod error;
mod json;
mod lines;
mod plain;
mod positions;
mod table;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use indicatif::ProgressBar;

use self::error::LineError;
use self::lines::{Line, lines};
use self::positions::Positions;
use super::{complain, options, say};
use crate::engine::budget::Budget;
use crate::engine::notation;
use crate::engine::rules::{Game, Position, Size};
use crate::engine::solver::{Goal, Settings, Solver};

#[derive(Debug, Args)]
pub(super) struct Solve {
    /// A file with a move string at the start of each line, and `-` for the empty board [default: standard input]
    file: Option<PathBuf>,

    /// Columns by rows
    #[arg(long, default_value_t = Size::STANDARD, value_parser = notation::read_size)]
    size: Size,

    /// A further opening book, used before the built-in ones; give it once for each
    #[arg(long, value_name = "FILE")]
    book: Vec<PathBuf>,

    /// Leave out the built-in opening books
    #[arg(long)]
    no_book: bool,

    /// The size of the table, which is kept from one position to the next
    #[arg(long, default_value_t = Settings::default().table_mb, value_parser = options::megabytes(), value_name = "MB")]
    table_mb: usize,

    /// How many threads work on each position; with --json, on how many lines at once
    #[arg(long, default_value = "1", value_parser = options::threads(), value_name = "N")]
    threads: NonZeroUsize,

    /// Print the score of every column, with x for one that cannot be played
    #[arg(long)]
    all_columns: bool,

    /// Columns count from 0, in and out
    #[arg(long)]
    zero_based: bool,

    /// Only win, draw or loss, as 1, 0 or -1
    #[arg(long)]
    weak: bool,

    /// A limit for each position; a score is ? where it ran out
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..), value_name = "N")]
    time_ms: Option<u32>,

    /// JSON Lines: requests of /v1/analysis in, each with an optional id, and its replies out
    #[arg(long, conflicts_with_all = ["all_columns", "zero_based", "weak"])]
    json: bool,
}

impl Solve {
    pub(super) fn run(self) -> Result<()> {
        let mut positions = Positions::new(self.size, self.zero_based);
        let (input, bar) = self.open(&mut positions)?;
        let solver = Solver::with_books(self.table_mb, options::shelf(&self.book, !self.no_book)?)?;
        let lines = lines(input).inspect(|_| bar.inc(1));
        let bad_lines = if self.json {
            json::Batch { engine: solver.into(), size: self.size, time: self.time() }.run(lines, self.threads, &bar)
        } else {
            self.solve_lines(positions, lines, &solver, &bar)
        };
        bar.finish_and_clear();
        let bad_lines = bad_lines?;
        ensure!(bad_lines == 0, "{bad_lines} of the lines could not be read");
        Ok(())
    }

    /// Returns how many lines were bad.
    fn solve_lines(
        &self,
        mut positions: Positions,
        lines: impl Iterator<Item = io::Result<Line>>,
        solver: &Solver,
        bar: &ProgressBar,
    ) -> Result<usize> {
        let mut bad_lines = 0;
        positions.read(lines, |number, game| {
            match game {
                Ok(game) => {
                    let scores = self.scores(game.position(), solver);
                    bar.suspend(|| say!("{} {scores}", self.write(&game)))?;
                }
                Err(error) if error.stops_reading() => bail!("line {number}: {error}"),
                Err(error) => {
                    bar.suspend(|| complain(format_args!("line {number}: {error}")));
                    bad_lines += 1;
                }
            }
            Ok(())
        })?;
        Ok(bad_lines)
    }

    /// The moves, counted as they were read, with `-` for the empty board.
    fn write(&self, game: &Game) -> String {
        let first = if self.zero_based { b'0' } else { b'1' };
        let moves: String = game.moves().iter().map(|column| char::from(first + column.index() as u8)).collect();
        if moves.is_empty() { "-".to_owned() } else { moves }
    }

    /// The input, and a bar that knows its length if that can be known.
    fn open(&self, positions: &mut Positions) -> Result<(Box<dyn Read>, ProgressBar)> {
        let Some(path) = self.file.as_ref().filter(|path| path.as_os_str() != "-") else {
            let bar = if io::stdin().is_terminal() { ProgressBar::hidden() } else { options::progress_bar(None) };
            return Ok((Box::new(io::stdin()), bar));
        };
        let open = || File::open(path).with_context(|| format!("cannot read {}", path.display()));
        let length = path.is_file().then(|| self.survey(open()?, positions)).transpose()?;
        Ok((Box::new(open()?), options::progress_bar(length)))
    }

    /// Counts a file's lines. One that counts from 0 is refused whole, since its lines with no 0 look like good ones.
    fn survey(&self, file: File, positions: &mut Positions) -> Result<u64> {
        if self.json {
            return Ok(lines(file).map_while(Result::ok).count() as u64);
        }
        let mut trial = Positions::new(self.size, self.zero_based);
        let mut count = 0;
        let mut first_zero = None;
        trial.read(lines(file).inspect(|_| count += 1), |number, game| match game {
            Err(LineError::Io(error)) => Err(error).context("cannot read the input"),
            Err(LineError::CountsFromZero) => {
                first_zero.get_or_insert(number);
                Ok(())
            }
            _ => Ok(()),
        })?;
        positions.counts_from_one = trial.counts_from_one;
        if let Some(number) = first_zero.filter(|_| !trial.counts_from_one) {
            bail!("line {number} has a column 0, and no line has a column {}: pass --zero-based", self.size.columns());
        }
        Ok(count)
    }

    fn time(&self) -> Duration {
        self.time_ms.map_or(Duration::MAX, |time| Duration::from_millis(time.into()))
    }

    fn scores(&self, position: &Position, solver: &Solver) -> String {
        let budget = Budget::unlimited().with_time(self.time());
        let goal = if self.weak { Goal::Outcome } else { Goal::Score };
        let score = |position: &Position, budget: &Budget, sign: i32| {
            let proved =
                solver.prove_in_parallel(position, goal, self.threads, budget).map(|known| known.lower.value());
            proved.map_or("?".to_owned(), |score| (sign * if self.weak { score.signum() } else { score }).to_string())
        };
        if !self.all_columns {
            return score(position, &budget, 1);
        }
        let columns = position.size().each_column().map(|column| {
            // Each column gets its part of the time that is left, so that a hard one does not take it all.
            let share = budget
                .with_share(1.0 / position.legal_columns().filter(|&later| later >= column).count().max(1) as f64);
            position.after(column).map_or("x".to_owned(), |child| score(&child, &share, -1))
        });
        columns.collect::<Vec<_>>().join(" ")
    }
}
