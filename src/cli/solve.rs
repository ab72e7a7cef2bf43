//! `fourinarow solve`: exact scores for a file of positions.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use encoding_rs_io::DecodeReaderBytes;
use indicatif::ProgressBar;

use super::{complain, options, say};
use crate::budget::Budget;
use crate::notation::{self, MoveError};
use crate::rules::{Game, Position, Size};
use crate::solver::{Settings, Solver};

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

    /// How many threads work on each position
    #[arg(long, default_value = "1", value_parser = options::threads(), value_name = "N")]
    threads: NonZeroUsize,

    /// Print the score of every column, with x for one that cannot be played
    #[arg(long)]
    all_columns: bool,
}

impl Solve {
    pub(super) fn run(self) -> Result<()> {
        let (input, bar) = self.open()?;
        let solver = Solver::with_books(self.table_mb, options::shelf(&self.book, !self.no_book)?)?;
        let mut bad_lines = 0;
        for (line, number) in lines(input).zip(1..) {
            match read_line(&line.context("cannot read the input")?, self.size) {
                Ok(None) => {}
                Ok(Some(game)) => {
                    let (moves, scores) = (notation::write_moves(&game), self.scores(game.position(), &solver)?);
                    bar.suspend(|| say!("{} {scores}", if moves.is_empty() { "-" } else { &moves }))?;
                }
                Err(error) => {
                    bar.suspend(|| complain(format_args!("line {number}: {error}")));
                    bad_lines += 1;
                }
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        ensure!(bad_lines == 0, "{bad_lines} of the lines could not be read");
        Ok(())
    }

    /// The input, and a bar that knows its length if that can be known.
    fn open(&self) -> Result<(Box<dyn Read>, ProgressBar)> {
        let Some(path) = self.file.as_ref().filter(|path| path.as_os_str() != "-") else {
            let bar = if io::stdin().is_terminal() { ProgressBar::hidden() } else { options::progress_bar(None) };
            return Ok((Box::new(io::stdin()), bar));
        };
        let open = || File::open(path).with_context(|| format!("cannot read {}", path.display()));
        let length =
            path.is_file().then(open).transpose()?.map(|file| lines(file).map_while(Result::ok).count() as u64);
        Ok((Box::new(open()?), options::progress_bar(length)))
    }

    fn scores(&self, position: &Position, solver: &Solver) -> Result<String> {
        let score = |position: &Position| solver.score_in_parallel(position, self.threads, &Budget::unlimited());
        if !self.all_columns {
            return Ok(score(position)?.to_string());
        }
        let column =
            |column| position.after(column).map_or(Ok("x".into()), |child| score(&child).map(|it| (-it).to_string()));
        Ok(position.size().each_column().map(column).collect::<Result<Vec<_>, _>>()?.join(" "))
    }
}

/// The lines of UTF-8, or of UTF-16 with a byte-order mark, however they end.
fn lines(input: impl Read) -> impl Iterator<Item = io::Result<String>> {
    BufReader::new(DecodeReaderBytes::new(input)).split(b'\n').flat_map(|bytes| match bytes {
        Ok(bytes) => {
            let text = String::from_utf8_lossy(&bytes);
            text.trim_end_matches('\r').split('\r').map(|line| Ok(line.to_owned())).collect()
        }
        Err(error) => vec![Err(error)],
    })
}

/// The game at the start of a line; `None` for a blank line or a comment.
///
/// A space ends the moves, since a score may follow, unless it comes after a separator or inside brackets.
fn read_line(line: &str, size: Size) -> Result<Option<Game>, MoveError> {
    let line = notation::plain(line.split('#').next().unwrap_or_default());
    if line.is_empty() {
        return Ok(None);
    }
    let is_end = |&(at, _): &(usize, &str)| !line[..at].trim_end().ends_with([',', ';']);
    let end = match line.find([']', ')']).filter(|_| line.starts_with(['[', '('])) {
        Some(bracket) => bracket + 1,
        None => line.match_indices(char::is_whitespace).find(is_end).map_or(line.len(), |(at, _)| at),
    };
    let (moves, rest) = line.split_at(end);
    // One column with more after it begins moves that are parted by spaces, unless all that follows is one score.
    let is_spaced = moves.len() == 1 && !rest.is_empty() && rest.trim().parse::<i8>().is_err();
    let moves = match moves {
        "-" => "",
        _ if is_spaced => &line,
        _ => moves,
    };
    notation::read_moves(moves, size).map(Some)
}
