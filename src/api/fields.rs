//! A request's fields by name, whether they came as a JSON body, a query string or both.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;

use super::{Code, Field, Kind, Problem, Result};
use crate::engine::notation::{self, quoted};

#[derive(Debug, Default)]
pub(crate) struct Fields(Vec<(String, Value)>);

impl Fields {
    /// The body is JSON in UTF-8, or empty.
    pub(crate) fn read(query: &str, body: &[u8]) -> Result<Self> {
        let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
        let mut fields = if body.trim_ascii().is_empty() {
            Self::default()
        } else {
            serde_json::from_slice(body).map_err(not_json)?
        };
        for (name, text) in form_urlencoded::parse(query.as_bytes()) {
            // A form sends its blank fields too. A blank `play` is kept, since it means that the player typed nothing.
            let value = if text.is_empty() && name != "play" { Value::Null } else { text.into() };
            fields.add(&name, value);
        }
        Ok(fields)
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a field is there with more than `null`, `""` or `[]`.
    pub(crate) fn says(&self, wanted: &str) -> bool {
        self.get(wanted).is_some()
    }

    /// The `lang` field, or `""`. Every request may have one, since a problem's `message` follows it.
    pub(crate) fn language_tag(&self) -> &str {
        self.get("lang").and_then(Value::as_str).unwrap_or_default()
    }

    pub(crate) fn get(&self, wanted: &str) -> Option<&Value> {
        self.0.iter().find(|(name, value)| name == wanted && !is_blank(value)).map(|(_, value)| value)
    }

    pub(crate) fn take(&mut self, wanted: &str) -> Option<Value> {
        self.0.iter().position(|(name, _)| name == wanted).map(|index| self.0.remove(index).1)
    }

    pub(crate) fn add(&mut self, name: &str, value: Value) {
        self.0.push((name.to_owned(), value));
    }

    pub(crate) fn set(&mut self, name: &str, value: Value) {
        self.take(name);
        self.add(name, value);
    }

    /// Takes a field out and reads it. `null` means absent. In an optional field so do `""` and `[]`, because generated
    /// clients and language models send them.
    pub(crate) fn parse<K: Kind>(&mut self, name: &'static str) -> Result<K> {
        match (self.take(name).filter(|value| !value.is_null()), K::absent()) {
            (Some(value), Some(absent)) if is_blank(&value) && !(K::READS_BLANK && value == "") => Ok(absent),
            (Some(value), _) => K::read(Field { name, value }),
            (None, absent) => {
                absent.ok_or_else(|| Code::InvalidRequest.because(format!("`{name}` is missing: send it")))
            }
        }
    }

    /// Refuses a repeated name, and an unknown one, which would otherwise give a misspelt field its default.
    pub(crate) fn check_names(&self, known: &[&'static str]) -> Result<()> {
        for (name, _) in self.0.iter().filter(|(name, _)| !is_tracker(name)) {
            if name != "lang" && !known.contains(&name.as_str()) {
                return Err(unknown(name, known));
            }
            if self.0.iter().filter(|(other, _)| other == name).count() > 1 {
                return Err(Code::InvalidRequest.because(format!("`{name}` is given more than once: send it once")));
            }
        }
        Ok(())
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

/// `null`, `""` or `[]`.
fn is_blank(value: &Value) -> bool {
    value.is_null() || value == "" || value.as_array().is_some_and(Vec::is_empty)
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
        "side" if known.contains(&"you") => "you",
        _ => name,
    };
    let cure = match (notation::nearest(meant, known), known.join(", ")) {
        (_, all) if all.is_empty() => "this request has no fields".to_owned(),
        (Some(nearest), all) => format!("did you mean `{nearest}`? The fields are {all}"),
        (None, all) => format!("the fields are {all}"),
    };
    Code::InvalidRequest.because(format!("unknown field {}: {cure}", quoted(name)))
}
