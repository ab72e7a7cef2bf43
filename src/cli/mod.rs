//! The command line.

mod authoring;
mod database;
mod log;
mod options;
mod serve;
mod solve;

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

/// A Four in a Row (Connect Four) service: moves at any strength, exact analysis, puzzles, pictures and records.
///
/// With no command, it serves: see `fourinarow serve --help`.
#[derive(Debug, Parser)]
#[command(name = "fourinarow", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Serve the API, the page and the docs over HTTP (the default)
    Serve(Box<serve::Serve>),
    /// Print the exact score of each position in a file
    Solve(solve::Solve),
    /// Print the OpenAPI spec
    Openapi,
    /// Copy an SQLite database, even while it is in use
    Backup(database::Backup),
    /// Copy the records of an SQLite database into PostgreSQL
    Import(database::Import),
    /// Speak the Model Context Protocol on standard input and output
    Mcp(serve::Mcp),
    #[command(flatten)]
    Authoring(authoring::Command),
}

pub(crate) fn run() -> ExitCode {
    let cli = match parse() {
        Ok(cli) => cli,
        Err(error) if !error.use_stderr() => error.exit(),
        Err(error) => {
            complain(one_line(&error));
            return ExitCode::from(2);
        }
    };
    match execute(cli.command) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever read the output, such as `head`, has had enough.
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            complain(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn execute(command: Command) -> Result<()> {
    match command {
        Command::Serve(serve) => serve.run(),
        Command::Solve(solve) => solve.run(),
        Command::Openapi => {
            Ok(io::stdout().write_all(crate::server::http::openapi(&crate::server::ENDPOINTS).as_bytes())?)
        }
        Command::Backup(backup) => backup.run(),
        Command::Import(import) => import.run(),
        Command::Mcp(mcp) => mcp.run(),
        Command::Authoring(command) => command.run(),
    }
}

fn parse() -> Result<Cli, clap::Error> {
    // Deployment templates leave a variable empty to mean unset. An empty database is more likely a missing secret.
    let is_blank = |flag: &Arg| {
        flag.get_id() != "database" && flag.get_env().and_then(env::var_os).is_some_and(|it| it.is_empty())
    };
    let command =
        Cli::command().mut_subcommands(|it| it.mut_args(|flag| if is_blank(&flag) { flag.env(None) } else { flag }));
    Cli::from_arg_matches(&command.try_get_matches_from(with_default_command(env::args_os().collect()))?)
}

/// `fourinarow` and `fourinarow --listen ...` mean `serve`.
fn with_default_command(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let first = arguments.get(1).map(|argument| argument.to_string_lossy());
    if first.is_none_or(|first| first.starts_with("--") && first != "--help" && first != "--version") {
        arguments.insert(arguments.len().min(1), "serve".into());
    }
    arguments
}

/// clap's message and its tip, without the usage that follows them.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines =
        text.lines().map(str::trim).take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    format!("{} (see --help)", lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" "))
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
fn complain(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// `println!` that returns its error, so that a closed pipe ends a command quietly.
macro_rules! say {
    ($($format:tt)*) => {{
        use std::io::Write as _;
        writeln!(std::io::stdout(), $($format)*)
    }};
}
use say;
