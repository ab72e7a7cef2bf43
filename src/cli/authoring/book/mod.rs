//! `fourinarow book`: making and checking opening books.

mod check;
mod work;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};

use self::work::Work;
use crate::cli::options;
use crate::engine::notation;
use crate::engine::rules::Size;
use crate::engine::solver::book::{self, Book, Build, Extend};

#[derive(Debug, Args)]
pub(in crate::cli) struct BookCommand {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, Subcommand)]
enum Action {
    /// Add every position of up to some number of discs; run it again to resume
    Build {
        #[command(flatten)]
        work: Work,
        /// The number of discs
        #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u8).range(..=14))]
        discs: u8,
    },
    /// Add the costliest positions that the perfect level meets in its own games
    Extend {
        #[command(flatten)]
        work: Work,
        /// Add a position if its proof takes this many nodes
        #[arg(long, default_value_t = 100_000)]
        nodes: u64,
    },
    /// Check the entries against each other, and search a sample of the deepest afresh
    Check(check::Check),
    /// Print the entries of one size as MOVES SCORE
    List {
        /// The book [default: the built-in one]
        file: Option<PathBuf>,
        /// Columns by rows
        #[arg(long, default_value_t = Size::STANDARD, value_parser = notation::read_size)]
        size: Size,
    },
}

impl BookCommand {
    pub(super) fn run(self) -> Result<()> {
        match self.action {
            Action::Build { work, discs } => work.run(|draft| Build::new(draft, work.size, discs.into())),
            Action::Extend { work, nodes } => work.run(|draft| Extend::new(draft, work.size, nodes)),
            Action::Check(check) => check.run(),
            Action::List { file: Some(file), size } => list(Some(&options::load_book(&file)?), size),
            Action::List { file: None, size } => list(book::built_in(size), size),
        }
    }
}

fn list(book: Option<&Book>, size: Size) -> Result<()> {
    let Some(section) = book.and_then(|book| book.section(size)) else { return Ok(()) };
    let mut out = BufWriter::new(io::stdout().lock());
    let mut written = Ok(());
    book::each_entry(section, |moves, score| {
        if written.is_ok() {
            let moves = notation::write_columns(moves);
            written = writeln!(out, "{} {score}", if moves.is_empty() { "-" } else { &moves });
        }
    })?;
    Ok(written.and_then(|()| out.flush())?)
}
