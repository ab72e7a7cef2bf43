//! A book as the bytes of a file. docs/book.md gives the layout.

use std::borrow::Cow;
use std::fmt;

use super::bytes::take;
use super::layer::Layer;
use super::section::Section;
use crate::engine::rules::{Score, Size};

const MAGIC: &[u8; 8] = b"4ROWBOOK";

/// Version 1 is version 2 without full layers.
const VERSION: u32 = 2;

/// The magic, the version, and the checksum of all that follows.
pub(super) const HEADER_BYTES: usize = 16;

/// Why a file is not a usable book.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// It is some other kind of file.
    #[error("it is not an opening book")]
    NotABook,
    /// It is from a later release.
    #[error("it has format version {0}, and this program reads versions 1 to {VERSION}")]
    Version(u32),
    /// Some of its bytes have changed.
    #[error("it is damaged: its checksum does not match")]
    Checksum,
    /// Its parts do not fit together.
    #[error("it is damaged: {0}")]
    Malformed(&'static str),
}

/// An opening book, such as `fourinarow book build` makes. [`Engine::with_book`](crate::Engine::with_book) takes one.
#[derive(Clone)]
pub struct Book {
    bytes: Cow<'static, [u8]>,
}

impl Book {
    /// A book inside the binary. A test checks it, so that start-up need not.
    pub(super) const fn trusted(bytes: &'static [u8]) -> Self {
        Self { bytes: Cow::Borrowed(bytes) }
    }

    pub(crate) fn empty() -> Self {
        Self::from_sections(&[])
    }

    /// A book from the bytes of a file, which are checked in full.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, BookError> {
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(BookError::NotABook)?;
        let mut field = || take(&mut rest).map(|field| u32::from_le_bytes(*field));
        let (version, checksum) = field().zip(field()).ok_or(BookError::Malformed("its header is cut short"))?;
        if !(1..=VERSION).contains(&version) {
            return Err(BookError::Version(version));
        }
        if checksum != const_crc32::crc32(rest) {
            return Err(BookError::Checksum);
        }
        let mut previous_size = None;
        while !rest.is_empty() {
            let section = Section::read(&mut rest).ok_or(BookError::Malformed("a section cannot be read"))?;
            if previous_size.replace(section.size()) >= Some(section.size()) {
                return Err(BookError::Malformed("its sections are out of order"));
            }
            check_entries(&section)?;
        }
        Ok(Self { bytes: bytes.into() })
    }

    pub(super) fn from_sections(sections: &[u8]) -> Self {
        let checksum = const_crc32::crc32(sections);
        Self { bytes: [MAGIC, &VERSION.to_le_bytes()[..], &checksum.to_le_bytes(), sections].concat().into() }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn entry_count(&self) -> usize {
        self.sections().map(|section| section.entry_count()).sum()
    }

    pub(crate) fn section(&self, size: Size) -> Option<Section<'_>> {
        self.sections().find(|section| section.size() == size)
    }

    pub(crate) fn sections(&self) -> impl Iterator<Item = Section<'_>> {
        let mut rest = self.bytes.get(HEADER_BYTES..).unwrap_or_default();
        std::iter::from_fn(move || Section::read(&mut rest))
    }
}

fn check_entries(section: &Section) -> Result<(), BookError> {
    if !section.keyed.entries().is_sorted_by(|(a, _), (b, _)| a < b) {
        return Err(BookError::Malformed("its entries are out of order"));
    }
    let fastest = Score::win_after(0, section.size());
    let keyed = section.keyed.entries().map(|(_, score)| score);
    if keyed.chain(section.layers.iter().flat_map(Layer::scores)).any(|score| !(-fastest..=fastest).contains(&score)) {
        return Err(BookError::Malformed("a score is out of range"));
    }
    Ok(())
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book({} bytes)", self.bytes.len())
    }
}
