//! Four in a Row (Connect Four): the rules, six levels of play and an exact solver, on boards from 4x4 to 9x9.
//!
//! A whole game between two levels:
//!
//! ```
//! use fourinarow::{Engine, analysis::Level, rules::{Game, Side, Status}};
//!
//! let engine = Engine::new();
//! let mut game = Game::default();
//! for level in [Level::Hard, Level::Beginner].into_iter().cycle() {
//!     let Some(choice) = engine.choose(&game, level, 7) else { break };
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
mod engine;
mod http;
mod lookahead;
mod mcp;
pub mod notation;
#[cfg(test)]
mod oracle;
mod query;
pub mod render;
pub mod rules;
mod service;
pub mod solver;
mod store;
mod textbook;
mod wire;

pub use engine::Engine;

/// Runs the `fourinarow` command, with this process's arguments and environment.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
