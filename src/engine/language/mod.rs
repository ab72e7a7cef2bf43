//! Sentences for players, in their language.
//!
//! The rest of the engine says what it means as a [`Message`]. All the wording is in
//! [Fluent](https://projectfluent.org) files, one for each [`Language`].

mod catalogue;
mod message;
#[cfg(test)]
mod tests;
mod wording;

#[cfg(all(test, feature = "json"))]
pub(crate) use catalogue::variables;
pub use catalogue::{LanguageError, Languages};
pub use message::{Arg, Message};
pub use wording::Language;
