//! The commands for those who work on fourinarow itself. They measure it, and make its books, puzzles and weights.

mod bench;
mod book;
mod puzzles;
mod tune;

use anyhow::Result;
use clap::Subcommand;

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Measure the engine, the levels and the store
    Bench(bench::Bench),
    /// Build, extend, check or list an opening book
    Book(book::BookCommand),
    /// Mine puzzles, or check a file of them
    #[command(subcommand)]
    Puzzles(puzzles::Puzzles),
    /// Fit the solver's ordering weights to a size, and print them
    Tune(tune::Tune),
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Self::Bench(bench) => bench.run(),
            Self::Book(book) => book.run(),
            Self::Puzzles(puzzles) => puzzles.run(),
            Self::Tune(tune) => tune.run(),
        }
    }
}
