//! Four in a Row (Connect Four): the rules, opponents of every strength, a coach, puzzles and an exact solver, on
//! boards from 4x4 to 9x9.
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
//!
//! # Features
//!
//! With `default-features = false` there are the rules, notation, levels, solver, analysis and text boards.
//!
//! | Feature | Adds |
//! |---|---|
//! | `books` | The built-in opening books and puzzles. Without it, [`Engine::with_book`] and [`Engine::with_puzzles`] take their files |
//! | `images` | SVG, PNG and GIF in [`render`] |
//! | `serde` | `Serialize` and `Deserialize` for games, sizes, columns, sides, levels and strengths, as the API writes them |
//! | `json` | The stateless routes as plain calls, with `images` and `serde` |
//! | `server` (default) | All of those, and the command |
#![cfg_attr(
    not(feature = "server"),
    allow(dead_code, unused_imports, reason = "some of the core's private items serve only the command")
)]

#[cfg(feature = "json")]
mod api;
#[cfg(feature = "server")]
mod cli;
mod engine;
#[cfg(feature = "server")]
mod server;

#[cfg(feature = "json")]
pub use api::json;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use engine::clock::set_clock;
pub use engine::{Engine, analysis, budget, language, notation, puzzles, render, rules, solver};

/// Runs the `fourinarow` command, with this process's arguments and environment.
#[cfg(feature = "server")]
pub fn run() -> std::process::ExitCode {
    cli::run()
}
