//! Opening books: scores that were proved ahead of time, read in place from the bytes of a file.

mod build;
mod bytes;
mod check;
mod code;
mod draft;
mod extend;
mod file;
mod key;
mod keyed;
mod layer;
mod ribbon;
mod section;
mod shelf;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use self::build::Build;
pub(crate) use self::check::{Audit, Fault, each_entry};
pub(crate) use self::draft::{Draft, Job};
pub(crate) use self::extend::Extend;
pub use self::file::{Book, BookError};
pub(crate) use self::section::Section;
pub(crate) use self::shelf::{Shelf, built_in};
