//! `fourinarow book`: making and checking opening books.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};

use super::{complain, options, say};
use crate::budget::Budget;
use crate::notation;
use crate::rules::Size;
use crate::solver::Solver;
use crate::solver::book::{Book, Build, Census, Draft, Extend, Job, PUBLISHED};

const SAVE_EVERY: Duration = Duration::from_secs(30);

#[derive(Debug, Args)]
pub(super) struct BookCommand {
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
    /// Check the checksum, and the 7x6 entries against each other and the published counts
    Check {
        /// The book [default: the built-in one]
        file: Option<PathBuf>,
    },
    /// Print the entries of one size as MOVES SCORE
    List {
        /// The book [default: the built-in one]
        file: Option<PathBuf>,
        /// Columns by rows
        #[arg(long, default_value_t = Size::STANDARD, value_parser = notation::read_size)]
        size: Size,
    },
}

#[derive(Debug, Args)]
struct Work {
    /// The book to add to; it is made if it does not exist
    file: PathBuf,
    /// Columns by rows
    #[arg(long, default_value_t = Size::STANDARD, value_parser = notation::read_size)]
    size: Size,
    /// The size of the table
    #[arg(long, default_value_t = 1024, value_parser = options::megabytes(), value_name = "MB")]
    table_mb: usize,
    /// How many threads [default: one for each core]
    #[arg(long, value_parser = options::threads(), value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Save and stop after this many minutes
    #[arg(long, value_name = "N")]
    minutes: Option<u32>,
}

impl BookCommand {
    pub(super) fn run(self) -> Result<()> {
        let given = |file: Option<PathBuf>| {
            file.map_or_else(|| Ok(Book::from_bytes(Book::embedded().bytes().into())?), |it| load(&it))
        };
        match self.action {
            Action::Build { work, discs } => work.run(|draft| Build::new(draft, work.size, discs.into())),
            Action::Extend { work, nodes } => work.run(|draft| Extend::new(draft, work.size, nodes)),
            Action::Check { file } => check(&given(file)?),
            Action::List { file, size } => list(&given(file)?, size),
        }
    }
}

impl Work {
    fn run<J: Job>(&self, job: impl FnOnce(Draft) -> J) -> Result<()> {
        let book = if self.file.exists() { load(&self.file)? } else { Book::empty() };
        // A path that cannot be written is better found out now than after the work.
        save(&book, &self.file)?;
        let (job, solver) = (job(Draft::new(&book)), Solver::with_book(self.table_mb, book)?);
        let time = self.minutes.map_or(Duration::MAX, |minutes| Duration::from_mins(minutes.into()));
        let threads = self.threads.unwrap_or_else(options::cores).get();
        let budgets: Vec<_> = (0..threads).map(|_| Budget::unlimited().with_time(time)).collect();
        thread::scope(|scope| {
            let workers: Vec<_> = budgets.iter().map(|budget| scope.spawn(|| job.work(&solver, budget))).collect();
            let watched = self.watch(&job, || workers.iter().all(|worker| worker.is_finished()));
            budgets.iter().for_each(Budget::stop);
            watched
        })?;
        let book = job.snapshot();
        save(&book, &self.file)?;
        Ok(say!("{}: {} entries in {} bytes", self.file.display(), book.entry_count(), book.bytes().len())?)
    }

    /// Shows the progress and saves the book, until the work is done.
    fn watch(&self, job: &impl Job, is_done: impl Fn() -> bool) -> Result<()> {
        let (done, total) = job.progress();
        let (bar, mut saved) = (options::progress_bar(Some(total as u64)).with_position(done as u64), Instant::now());
        bar.reset_eta();
        while !is_done() {
            thread::sleep(Duration::from_millis(100));
            let (done, total) = job.progress();
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            if saved.elapsed() >= SAVE_EVERY {
                saved = Instant::now();
                save(&job.snapshot(), &self.file)?;
                if bar.is_hidden() {
                    complain(format_args!(
                        "{done} of {total}, about {} minutes left",
                        bar.eta().as_secs().div_ceil(60)
                    ));
                }
            }
        }
        bar.finish_and_clear();
        Ok(())
    }
}

fn load(path: &Path) -> Result<Book> {
    let read = || anyhow::Ok(Book::from_bytes(fs::read(path)?)?);
    read().with_context(|| format!("cannot use {}", path.display()))
}

/// A kill at any moment leaves the old book or the new one.
fn save(book: &Book, path: &Path) -> Result<()> {
    let write = || {
        let partial = path.with_added_extension("partial");
        let mut file = File::create(&partial)?;
        file.write_all(book.bytes())?;
        file.sync_all()?;
        fs::rename(partial, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn check(book: &Book) -> Result<()> {
    say!("{} entries in {} bytes; the checksum matches", book.entry_count(), book.bytes().len())?;
    let mut is_sound = true;
    for (discs, (published, census)) in PUBLISHED.iter().zip(book.census(Size::STANDARD)).enumerate() {
        let Census { outcomes: outcomes @ [red, drawn, blue], missing, inconsistent } = census;
        let is_right = inconsistent == 0 && outcomes.iter().zip(published).all(|(found, published)| found <= published);
        let verdict = match (is_right, missing) {
            (false, _) => {
                format!("WRONG: {published:?} are published, and {inconsistent} disagree with their successors")
            }
            (true, 0) => "as published".to_owned(),
            (true, _) => format!("{missing} still missing"),
        };
        say!("7x6, {discs:2} discs: red wins {red:7}, drawn {drawn:5}, blue wins {blue:6}: {verdict}")?;
        is_sound &= is_right;
    }
    ensure!(is_sound, "the book has wrong entries");
    Ok(())
}

fn list(book: &Book, size: Size) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for entry in book.games(size) {
        let (game, score) = entry?;
        let moves = notation::write_moves(&game);
        writeln!(out, "{} {score}", if moves.is_empty() { "-" } else { &moves })?;
    }
    Ok(out.flush()?)
}
