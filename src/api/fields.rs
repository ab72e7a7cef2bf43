//! A request's fields by name, whether they came as a JSON body, a query string or both.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;

use super::kind::is_blank;
use super::{Code, Problem, Result};
use crate::engine::notation::{self, quoted};

#[derive(Debug, Default)]
pub(crate) struct Fields(Vec<(String, Value)>);

impl Fields {
    pub(crate) fn read(query: &str, body: &[u8]) -> Result<Self> {
        let body = without_byte_order_mark(body);
        let mut fields = if body.trim_ascii().is_empty() {
            Self::default()
        } else {
            serde_json::from_slice(&body).map_err(not_json)?
        };
        for (name, text) in form_urlencoded::parse(query.as_bytes()) {
            // A form sends its blank fields too. Only a blank `play` says something: that the player typed nothing.
            let value = if text.is_empty() && name != "play" { Value::Null } else { text.into() };
            fields.0.push((name.into_owned(), value));
        }
        Ok(fields)
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a field is there with more than `null`, `""` or `[]`.
    pub(crate) fn says(&self, wanted: &str) -> bool {
        self.0.iter().any(|(name, value)| name == wanted && !is_blank(value))
    }

    /// Removes a field that is for the front end, and no part of the request.
    pub(crate) fn take(&mut self, wanted: &str) -> Option<Value> {
        self.0.iter().position(|(name, _)| name == wanted).map(|index| self.0.remove(index).1)
    }

    pub(crate) fn set(&mut self, name: &str, value: Value) {
        self.take(name);
        self.0.push((name.to_owned(), value));
    }

    /// The value for each known name. An unknown name is refused, lest a misspelling silently get the default.
    pub(crate) fn sort_into<const N: usize>(self, known: &[&'static str; N]) -> Result<[Option<Value>; N]> {
        let mut values = [const { None }; N];
        for (name, value) in self.0.into_iter().filter(|(name, _)| !is_tracker(name)) {
            let index = known.iter().position(|known| *known == name).ok_or_else(|| unknown(&name, known))?;
            if values[index].replace(value).is_some() {
                return Err(Code::InvalidRequest.because(format!("`{name}` is given more than once: send it once")));
            }
        }
        Ok(values)
    }
}

impl FromIterator<(String, Value)> for Fields {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(fields: I) -> Self {
        Self(Vec::from_iter(fields))
    }
}

/// Unlike a map, this keeps a repeated name, so that it can be refused.
impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries;

        impl<'de> Visitor<'de> for Entries {
            type Value = Fields;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Fields, A::Error> {
                std::iter::from_fn(|| entries.next_entry().transpose()).collect()
            }
        }

        deserializer.deserialize_map(Entries)
    }
}

/// Windows tools mark UTF-8, and some write UTF-16.
fn without_byte_order_mark(body: &[u8]) -> Cow<'_, [u8]> {
    let from_utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        Cow::Owned(String::from_utf16_lossy(&units).into_bytes())
    };
    match body {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => Cow::Borrowed(rest),
    }
}

/// Cache busters, and what chat apps and social sites append to links.
fn is_tracker(name: &str) -> bool {
    matches!(name, "_" | "fbclid" | "gclid") || name.starts_with("utm_")
}

fn not_json(error: serde_json::Error) -> Problem {
    let cause: String = error.to_string().chars().take(160).collect();
    Code::InvalidRequest
        .because(format!(r#"the body is not a JSON object ({cause}): send one such as {{"moves": "4453"}}"#))
}

fn unknown(name: &str, known: &[&'static str]) -> Problem {
    let meant = match name.to_lowercase().as_str() {
        "level" => "difficulty",
        "column" | "col" => "play",
        "pos" | "position" | "history" => "moves",
        "grid" => "board",
        _ => name,
    };
    let cure = match (notation::nearest(meant, known), known.join(", ")) {
        (_, all) if all.is_empty() => "this route takes none".to_owned(),
        (Some(nearest), all) => format!("did you mean `{nearest}`? The fields are {all}"),
        (None, all) => format!("the fields are {all}"),
    };
    Code::InvalidRequest.because(format!("unknown field {}: {cure}", quoted(name)))
}
