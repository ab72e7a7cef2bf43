use std::fmt;

use super::Language;
use crate::engine::rules::{Column, Side};

/// Something to tell a player, before it is put into words: one or more sentences, and the values that they mention.
///
/// [`Language::say`] puts it into words. It is displayed in English.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Message {
    keys: Vec<&'static str>,
    args: Vec<(&'static str, Arg)>,
    /// The side that it calls "you".
    pub(super) you: Option<Side>,
}

/// A value that a [`Message`] mentions.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arg {
    /// A column, a row or a count.
    Number(usize),
    /// Red or blue.
    Side(Side),
    /// Columns to be read as "1, 2 or 3".
    Columns(Vec<Column>),
    /// A name, or a word that selects a wording, such as `"diagonal"`.
    Text(String),
}

impl Message {
    pub(crate) fn new(key: &'static str) -> Self {
        Self { keys: vec![key], args: Vec::new(), you: None }
    }

    /// Makes this a message about a move by `side`. It may then mention that side and its opponent.
    pub(crate) fn about(self, side: Side) -> Self {
        self.with("side", side).with("opponent", side.opponent())
    }

    /// Sets an argument. All the sentences share their arguments, so a name can have only one value.
    pub(crate) fn with(mut self, name: &'static str, value: impl Into<Arg>) -> Self {
        let value = value.into();
        match self.args.iter().find(|(known, _)| *known == name) {
            Some((_, known)) => debug_assert_eq!(*known, value, "{name} has two values in {:?}", self.keys),
            None => self.args.push((name, value)),
        }
        self
    }

    /// Adds the sentences and the arguments of another message.
    pub(crate) fn then(mut self, next: Self) -> Self {
        self.keys.extend(next.keys);
        next.args.into_iter().fold(self, |message, (name, value)| message.with(name, value))
    }

    /// The same message, calling this side "you" and the other by its colour.
    #[must_use]
    pub fn addressed_to(self, side: Side) -> Self {
        Self { you: Some(side), ..self }
    }

    /// The names of its sentences in the Fluent files, in order.
    pub fn keys(&self) -> &[&'static str] {
        &self.keys
    }

    /// The values that the sentences mention, by name.
    pub fn args(&self) -> &[(&'static str, Arg)] {
        &self.args
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Language::default().say(self))
    }
}

/// A sentence with no arguments, by its name in the Fluent files.
impl From<&'static str> for Message {
    fn from(key: &'static str) -> Self {
        Self::new(key)
    }
}

impl From<usize> for Arg {
    fn from(number: usize) -> Self {
        Self::Number(number)
    }
}

impl From<Column> for Arg {
    fn from(column: Column) -> Self {
        Self::Number(column.number())
    }
}

impl From<Side> for Arg {
    fn from(side: Side) -> Self {
        Self::Side(side)
    }
}

impl From<Vec<Column>> for Arg {
    fn from(columns: Vec<Column>) -> Self {
        Self::Columns(columns)
    }
}

impl From<&str> for Arg {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}
