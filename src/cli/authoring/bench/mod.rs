//! `fourinarow bench`. Every figure that is compared with another comes from the same run.

mod chances;
mod engine;
mod games;
mod hints;
mod ladder;
mod perfect;
mod progress;
mod ratings;
mod slips;
mod store;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{Args, Subcommand};

use self::games::Player;
use crate::cli::say;
use crate::engine::analysis::Strength;
use crate::engine::cpu::Cpu;
use crate::engine::notation;
use crate::engine::rules::Size;

#[derive(Debug, Args)]
pub(in crate::cli) struct Bench {
    #[command(subcommand)]
    subject: Option<Subject>,
}

#[derive(Debug, Subcommand)]
enum Subject {
    /// The engine against textbook alpha-beta, the cost of each level and strength, and deep searches of 7x7 (the
    /// default)
    Engine,
    /// Each level against the one below it
    Ladder {
        /// Games for each pair, half with each colour
        #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(2..))]
        games: u32,
        /// Columns by rows
        #[arg(long, default_value_t = Size::STANDARD, value_parser = notation::read_size)]
        size: Size,
        /// Every tenth strength, in place of the levels
        #[arg(long)]
        strengths: bool,
    },
    /// A round robin of the levels and every tenth strength, and their ratings
    Ratings {
        /// Games for each pair, half with each colour
        #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
        games: u32,
        /// Columns by rows
        #[arg(long, default_value_t = Size::STANDARD, value_parser = notation::read_size)]
        size: Size,
    },
    /// How soon the next opponent fits players of each tenth strength
    Progress {
        /// How many players of each strength
        #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..=100_000))]
        players: u32,
    },
    /// How often each tenth strength takes a win, blocks a threat, and plays under one
    Slips {
        /// How many games the positions are taken from
        #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u32).range(100..=1_000_000))]
        games: u32,
    },
    /// How often each reason for a hint comes up, and whether the solver bears it out
    Hints {
        /// How many games the positions are taken from
        #[arg(long, default_value_t = 250, value_parser = clap::value_parser!(u32).range(1..))]
        games: u32,
    },
    /// How well the chances foretell games between two players of one strength
    Chances {
        /// How many games
        #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(10..))]
        games: u32,
        /// Columns by rows
        #[arg(long, default_value_t = Size::STANDARD, value_parser = notation::read_size)]
        size: Size,
        /// From 1 to 100
        #[arg(long, default_value_t = Strength::CASUAL)]
        strength: Strength,
    },
    /// Whole games of the perfect level from a cold start, and their analysis and review
    Perfect {
        /// How many games
        #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(6..))]
        games: u32,
        /// Columns by rows
        #[arg(long, default_value_t = Size::STANDARD, value_parser = notation::read_size)]
        size: Size,
        /// The time for each call
        #[arg(long, default_value_t = 1000, value_name = "N")]
        time_ms: u64,
    },
    /// The SQLite store at two sizes, and with one writer and many
    Store {
        /// A folder on the disk to measure
        #[arg(long, default_value = ".")]
        folder: PathBuf,
        /// Games in the larger database
        #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(1000..))]
        games: u32,
    },
    /// Storing a game after a short history and a long one, and erasing the long one
    History {
        /// A folder on the disk to measure
        #[arg(long, default_value = ".")]
        folder: PathBuf,
        /// Games in the long history
        #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1000..))]
        games: u32,
    },
    /// A move and a page of matches, in SQLite at two sizes
    Matches {
        /// A folder on the disk to measure
        #[arg(long, default_value = ".")]
        folder: PathBuf,
        /// Matches in the larger database
        #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(1000..))]
        matches: u32,
    },
    /// Print positions from games between the levels, for a load tool
    Positions {
        /// How many games
        #[arg(long, default_value_t = 200)]
        games: u32,
    },
}

impl Bench {
    pub(super) fn run(self) -> Result<()> {
        let subject = self.subject.unwrap_or(Subject::Engine);
        if !matches!(subject, Subject::Positions { .. }) {
            say!("instruction set: {}", Cpu::chosen().name())?;
        }
        match subject {
            Subject::Engine => engine::run(),
            Subject::Ladder { games, size, strengths: false } => ladder::run(Player::levels(), size, games),
            Subject::Ladder { games, size, strengths: true } => ladder::run(Player::strengths(), size, games),
            Subject::Ratings { games, size } => ratings::run(size, games),
            Subject::Progress { players } => progress::run(players),
            Subject::Slips { games } => slips::run(games),
            Subject::Chances { games, size, strength } => chances::run(size, strength, games),
            Subject::Hints { games } => hints::run(games),
            Subject::Perfect { games, size, time_ms } => perfect::run(size, games, Duration::from_millis(time_ms)),
            Subject::Store { folder, games } => store::block_on(store::games::run(&folder, games)),
            Subject::History { folder, games } => store::block_on(store::history::run(&folder, games)),
            Subject::Matches { folder, matches } => store::block_on(store::matches::run(&folder, matches)),
            Subject::Positions { games } => {
                Ok(games::unfinished(games)?.iter().try_for_each(|game| say!("{}", notation::write_moves(game)))?)
            }
        }
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

/// The time that `share` of the times do not exceed.
fn quantile(times: &mut [Duration], share: f64) -> Duration {
    times.sort_unstable();
    times.get(((times.len() as f64 * share).ceil() as usize).saturating_sub(1)).copied().unwrap_or_default()
}
