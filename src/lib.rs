//! Four in a Row (Connect Four): the rules, six levels of play and an exact solver, on boards from 4x4 to 9x9.
//!
//! A whole game between two levels:
//!
//! ```
//! use fourinarow::{analysis::Level, budget::Budget, rules::{Game, Side, Status}, solver::{Settings, Solver}};
//!
//! let (mut game, solver) = (Game::default(), Solver::new(Settings::default())?);
//! for level in [Level::Perfect, Level::Medium].into_iter().cycle() {
//!     let Some(choice) = level.choose(game.position(), 7, &solver, &Budget::unlimited()) else { break };
//!     game.play(choice.column)?;
//! }
//! assert_eq!(game.status(), Status::Won { winner: Side::Red });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `fourinarow` binary serves the same over HTTP and the Model Context Protocol.

pub mod analysis;
pub mod budget;
mod cli;
mod cpu;
mod http;
mod lookahead;
mod mcp;
pub mod notation;
#[cfg(test)]
mod oracle;
mod render;
pub mod rules;
mod service;
pub mod solver;
mod store;
mod textbook;
mod wire;

/// Runs the `fourinarow` command, with this process's arguments and environment.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
