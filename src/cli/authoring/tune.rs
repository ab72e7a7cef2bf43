//! `fourinarow tune`: the weights by which the solver orders its moves.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;

use crate::cli::{complain, options};
use crate::engine::notation;
use crate::engine::rules::Size;
use crate::engine::solver::tuner;

#[derive(Debug, Args)]
pub(in crate::cli) struct Tune {
    /// Columns by rows
    #[arg(long, default_value_t = Size::STANDARD, value_parser = notation::read_size)]
    size: Size,

    /// How many pairs of proofs to learn from
    #[arg(long, default_value_t = 16_000, value_parser = clap::value_parser!(u32).range(1..), value_name = "N")]
    steps: u32,
}

impl Tune {
    pub(super) fn run(self) -> Result<()> {
        let bar = options::progress_bar(Some(self.steps.into()));
        let tuned = tuner::tune(self.size, self.steps as usize, || bar.inc(1));
        bar.finish_and_clear();
        complain(format_args!(
            "on other positions, {:.0}% of the built-in weights' nodes",
            100.0 * tuned.share_of_nodes
        ));
        Ok(write!(io::stdout(), "{}", tuned.weights)?)
    }
}
