//! `fourinarow puzzles`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use tempfile::NamedTempFile;

use crate::cli::options::progress_bar;
use crate::cli::say;
use crate::engine::analysis::coach::line::Guide;
use crate::engine::budget::Budget;
use crate::engine::puzzles::mine::{self, Mine};
use crate::engine::puzzles::{Collection, Puzzle, Theme};
use crate::engine::solver::{Settings, Solver};

#[derive(Debug, Subcommand)]
pub(in crate::cli) enum Puzzles {
    /// Find puzzles in games between the strengths, and add them to the end of a file
    Mine {
        /// The file, which is made if there is none
        file: PathBuf,
        /// How many to add of each length, from a win in 2 to a win in 8
        #[arg(long, default_value_t = 1500, value_parser = clap::value_parser!(u16).range(1..))]
        each: u16,
    },
    /// Prove every puzzle of a file again, and count them by length and theme
    Check {
        /// The file
        file: PathBuf,
    },
}

impl Puzzles {
    pub(super) fn run(self) -> Result<()> {
        let solver = Solver::new(Settings::default())?;
        let guide = Guide { solver: &solver, budget: &Budget::unlimited() };
        match self {
            Self::Mine { file, each } => add(&file, each.into(), guide),
            Self::Check { file } => check(&read(&file)?, guide),
        }
    }
}

fn read(file: &Path) -> Result<Vec<Puzzle>> {
    let read = || anyhow::Ok(Collection::from_bytes(fs::read(file)?)?.iter().collect());
    read().with_context(|| format!("cannot use {}", file.display()))
}

fn add(file: &Path, each: usize, guide: Guide) -> Result<()> {
    let earlier = if file.try_exists()? { read(file)? } else { Vec::new() };
    // Made first, so that a folder that cannot be written is found before the work.
    let folder = file.parent().unwrap_or(Path::new("."));
    let mut draft = NamedTempFile::new_in(folder).with_context(|| format!("cannot write {}", file.display()))?;
    let bar = progress_bar(Some((each * Puzzle::WIN_IN.count()) as u64));
    let puzzles = Mine::new(earlier, each, guide).dig(|_| bar.inc(1))?;
    bar.finish_and_clear();
    draft.write_all(&Collection::write(&puzzles))?;
    draft.persist(file)?;
    count(&puzzles)
}

fn check(puzzles: &[Puzzle], guide: Guide) -> Result<()> {
    let flawed = mine::flawed(puzzles, guide)?;
    ensure!(flawed.is_empty(), "these puzzles are not sound, or repeat another: {flawed:?}");
    count(puzzles)
}

fn count(puzzles: &[Puzzle]) -> Result<()> {
    let those = |has: &dyn Fn(&Puzzle) -> bool| puzzles.iter().filter(|puzzle| has(puzzle)).count();
    say!("{} puzzles, {} of them with 24 discs or fewer", puzzles.len(), those(&|it| it.game().moves().len() <= 24))?;
    for win_in in Puzzle::WIN_IN {
        say!("win in {win_in}: {}", those(&|puzzle| puzzle.win_in() == win_in))?;
    }
    for theme in Theme::ALL {
        say!("{}: {}", theme.name(), those(&|puzzle| puzzle.themes().contains(theme)))?;
    }
    Ok(())
}
