//! Adding to a book on every core, and saving it along the way.

use std::fs::{self, File};
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;

use crate::cli::{complain, options, say};
use crate::engine::budget::Budget;
use crate::engine::notation;
use crate::engine::rules::Size;
use crate::engine::solver::Solver;
use crate::engine::solver::book::{Book, Draft, Job, Shelf};

const SAVE_EVERY: Duration = Duration::from_secs(30);

#[derive(Debug, Args)]
pub(super) struct Work {
    /// The book to add to; it is made if it does not exist
    file: PathBuf,
    /// Columns by rows
    #[arg(long, default_value_t = Size::STANDARD, value_parser = notation::read_size)]
    pub(super) size: Size,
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

impl Work {
    pub(super) fn run<J: Job>(&self, job: impl FnOnce(Draft) -> J) -> Result<()> {
        let book = if self.file.exists() { options::load_book(&self.file)? } else { Book::empty() };
        // A path that cannot be written is better found out now than after the work.
        save(&book, &self.file)?;
        let job = job(Draft::new(&book));
        let solver = Solver::with_books(self.table_mb, Shelf::of(book))?;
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
        let bar = options::progress_bar(Some(total as u64)).with_position(done as u64);
        let mut saved = Instant::now();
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
