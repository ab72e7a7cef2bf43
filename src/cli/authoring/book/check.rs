//! `fourinarow book check`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::{options, say};
use crate::engine::budget::Budget;
use crate::engine::notation;
use crate::engine::rules::Size;
use crate::engine::solver::book::{self, Audit, Book, Fault, Section};
use crate::engine::solver::{Settings, Solver};

/// One wrong entry makes many of those above it look wrong too.
const FAULTS_SHOWN: usize = 10;

#[derive(Debug, Args)]
pub(super) struct Check {
    /// The book [default: the built-in ones]
    file: Option<PathBuf>,
    /// Check this size alone
    #[arg(long, value_parser = notation::read_size)]
    size: Option<Size>,
    /// The nodes to spend on each size's sample
    #[arg(long, default_value_t = 50_000_000, value_name = "N")]
    nodes: u64,
    /// Another seed gives another sample
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
}

impl Check {
    pub(super) fn run(self) -> Result<()> {
        let books = match &self.file {
            Some(file) => vec![options::load_book(file)?],
            None => {
                let checked = |book: &Book| Book::from_bytes(book.bytes().into());
                Size::all().filter_map(book::built_in).map(checked).collect::<Result<_, _>>()?
            }
        };
        let entries: usize = books.iter().map(Book::entry_count).sum();
        let bytes: usize = books.iter().map(|book| book.bytes().len()).sum();
        say!("{entries} entries in {bytes} bytes; the checksum matches")?;

        let solver = Solver::new(Settings { book: false, ..Settings::default() })?;
        let is_wanted = |section: &Section| self.size.is_none_or(|size| size == section.size());
        let sections: Vec<_> = books.iter().flat_map(Book::sections).filter(is_wanted).collect();
        ensure!(self.size.is_none() || !sections.is_empty(), "the book has no entries of that size");
        let mut faults = 0;
        for section in sections {
            let mut audit = Audit::new(section)?;
            audit.search(&solver, self.seed, &Budget::unlimited().with_nodes(self.nodes));
            report(&section, &audit)?;
            faults += audit.faults.len();
        }
        ensure!(faults == 0, "the book has wrong entries");
        Ok(())
    }
}

fn report(section: &Section, audit: &Audit) -> Result<()> {
    let size = section.size();
    for (discs, [red, drawn, blue]) in audit.outcomes.iter().enumerate() {
        say!("{size}, {discs:2} discs: red wins {red:7}, drawn {drawn:6}, blue wins {blue:7}")?;
    }
    if let (entries @ 1.., bytes) = section.layered() {
        say!("{size}: {entries} entries in full layers, of {:.2} bits each", 8.0 * bytes as f64 / entries as f64)?;
    }
    let Audit { derived, searched, .. } = audit;
    let deepest = audit.deepest.len();
    say!(
        "{size}: {derived} entries compared with their successors, and {searched} of the other {deepest} searched afresh"
    )?;
    for fault in audit.faults.iter().take(FAULTS_SHOWN) {
        match fault {
            Fault::Score { position, found, expected } => {
                let found = found.map_or("no score".to_owned(), |score| score.to_string());
                say!("WRONG: {} has {found}, and should have {expected}", notation::write_grid(position).join("/"))?;
            }
            Fault::Outcomes { discs, published } => say!("WRONG: {published:?} are published for {discs} discs")?,
        }
    }
    Ok(())
}
