//! What several commands share: the readers of their flags, and the progress bar.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use clap::builder::{RangedU64ValueParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::language::Languages;
use crate::engine::solver::book::{Book, Shelf};

/// Each `.ftl` file in a folder, as the language that its name gives.
pub(super) fn load_languages(folder: &Path) -> Result<Languages> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>();
    let mut files = list().with_context(|| format!("cannot read {}", folder.display()))?;
    files.retain(|file| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ftl")));
    ensure!(!files.is_empty(), "{} has no file such as it.ftl", folder.display());
    // `pt-BR` builds on `pt`, so the shorter names go first.
    files.sort_by_key(|file| file.as_os_str().len());
    let mut languages = Languages::default();
    for file in files {
        let tag = file.file_stem().unwrap_or_default().to_string_lossy();
        let mut add = || anyhow::Ok(languages.add(&tag, &fs::read_to_string(&file)?)?);
        add().with_context(|| format!("cannot use {}", file.display()))?;
    }
    Ok(languages)
}

pub(super) fn load_book(path: &Path) -> Result<Book> {
    let read = || anyhow::Ok(Book::from_bytes(fs::read(path)?)?);
    read().with_context(|| format!("cannot use {}", path.display()))
}

/// The books in these files, ahead of the built-in ones.
pub(super) fn shelf(files: &[PathBuf], has_built_in: bool) -> Result<Shelf> {
    Ok(Shelf { books: files.iter().map(|file| load_book(file)).collect::<Result<_>>()?, has_built_in })
}

pub(super) fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

pub(super) fn threads() -> impl TypedValueParser<Value = NonZeroUsize> {
    RangedU64ValueParser::<usize>::new().range(1..=1024).try_map(NonZeroUsize::try_from)
}

pub(super) fn megabytes() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=1 << 20)
}

/// A bar on standard error, which stays hidden unless that is a terminal.
pub(super) fn progress_bar(length: Option<u64>) -> ProgressBar {
    let template = if length.is_some() { "{wide_bar} {human_pos}/{human_len}, {eta} left" } else { "{human_pos} done" };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    length.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style)
}
