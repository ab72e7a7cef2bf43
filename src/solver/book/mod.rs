//! The opening book: scores that were proved ahead of time, read in place from the bytes of a file.

mod build;
mod check;
mod draft;
mod extend;
mod key;
mod section;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fmt;

pub(crate) use self::build::Build;
pub(crate) use self::check::{Census, PUBLISHED};
pub(crate) use self::draft::{Draft, Job};
pub(crate) use self::extend::Extend;
pub(super) use self::section::Section;
use self::section::take;
use crate::rules::{Position, Score, Size};

const MAGIC: &[u8; 8] = b"4ROWBOOK";
const VERSION: u32 = 1;

/// The magic, the version, and the checksum of all that follows.
const HEADER_BYTES: usize = 16;

/// Why a file is not a usable book.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BookError {
    #[error("it is not an opening book")]
    NotABook,
    #[error("it has format version {0}, and this program reads version {VERSION}")]
    Version(u32),
    #[error("it is damaged: its checksum does not match")]
    Checksum,
    #[error("it is damaged: {0}")]
    Malformed(&'static str),
}

#[derive(Clone)]
pub(crate) struct Book {
    bytes: Cow<'static, [u8]>,
}

impl Book {
    /// The book inside the binary. A test checks it, so that start-up need not.
    pub(crate) const fn embedded() -> Self {
        Self { bytes: Cow::Borrowed(include_bytes!("../../../book/openings.book")) }
    }

    pub(crate) fn empty() -> Self {
        Self::from_sections(&[])
    }

    /// A book from the bytes of a file, which are checked in full.
    pub(crate) fn from_bytes(bytes: Vec<u8>) -> Result<Self, BookError> {
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(BookError::NotABook)?;
        let mut field = || take(&mut rest).map(|field| u32::from_le_bytes(*field));
        let (version, checksum) = field().zip(field()).ok_or(BookError::Malformed("its header is cut short"))?;
        if version != VERSION {
            return Err(BookError::Version(version));
        }
        if checksum != crc32fast::hash(rest) {
            return Err(BookError::Checksum);
        }
        let mut previous_size = None;
        while !rest.is_empty() {
            let section = Section::read(&mut rest).ok_or(BookError::Malformed("a section cannot be read"))?;
            if previous_size.replace(section.size()) >= Some(section.size()) {
                return Err(BookError::Malformed("its sections are out of order"));
            }
            if !section.entries().is_sorted_by(|(a, _), (b, _)| a < b) {
                return Err(BookError::Malformed("its entries are out of order"));
            }
            let fastest = Score::win_after(0, section.size());
            if section.entries().any(|(_, score)| !(-fastest..=fastest).contains(&score)) {
                return Err(BookError::Malformed("a score is out of range"));
            }
        }
        Ok(Self { bytes: bytes.into() })
    }

    fn from_sections(sections: &[u8]) -> Self {
        let (version, checksum) = (VERSION.to_le_bytes(), crc32fast::hash(sections).to_le_bytes());
        Self { bytes: [MAGIC, &version[..], &checksum, sections].concat().into() }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// A position's score, if the book has it or the rules give it at once.
    pub(crate) fn score(&self, position: &Position) -> Option<Score> {
        obvious_score(position).or_else(|| {
            let section = self.section(position.size()).filter(|it| position.disc_count() <= it.most_discs())?;
            section.score(position.discs::<u128>())
        })
    }

    pub(crate) fn entry_count(&self) -> usize {
        self.sections().flat_map(Section::entries).count()
    }

    pub(super) fn section(&self, size: Size) -> Option<Section<'_>> {
        self.sections().find(|section| section.size() == size)
    }

    fn sections(&self) -> impl Iterator<Item = Section<'_>> {
        let mut rest = self.bytes.get(HEADER_BYTES..).unwrap_or_default();
        std::iter::from_fn(move || Section::read(&mut rest))
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book({} bytes)", self.bytes.len())
    }
}

/// The score of a game that is over or about to be won. Such positions need no entry.
fn obvious_score(position: &Position) -> Option<Score> {
    let win_now = || position.can_win_now().then(|| Score::win_after(position.disc_count(), position.size()));
    Score::of_finished(position).or_else(win_now)
}

/// The score that follows from those of a position's successors, if `score_of` knows them all.
fn minimax(position: &Position, score_of: impl Fn(&Position) -> Option<Score>) -> Option<Score> {
    position.successors().try_fold(-Score::INFINITE, |best, (_, child)| Some(best.max(-score_of(&child)?)))
}
