//! Ids and names. Each is checked once, when it is read from a request, and none can be passed for another.

use serde::{Deserialize, Serialize};
use utoipa::openapi::{RefOr, Schema};

use crate::api::{Code, Field, Kind, Result, string};
use crate::engine::notation::{self, quoted};

/// Declares a kind of id. One that is read from the database is not checked again.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub(crate) struct $name(pub(crate) String);

        impl $name {
            pub(crate) fn new(text: &str) -> $crate::api::Result<Self> {
                $crate::server::players::check_id(text).map(|()| Self(text.to_owned()))
            }
        }

        impl $crate::api::Kind for $name {
            fn read(field: $crate::api::Field) -> $crate::api::Result<Self> {
                Self::new(field.text()?)
            }
        }

        impl From<&$name> for serde_json::Value {
            fn from(id: &$name) -> Self {
                id.0.clone().into()
            }
        }
    };
}
pub(crate) use id;

id!(PlayerId);
id! {
    /// Some players who are ranked among themselves, such as those of one chat server.
    GroupId
}

pub(crate) fn check_id(id: &str) -> Result<()> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b":_.@-".contains(&byte);
    // HTTP clients take `.` and `..` for steps in the path, and would send the request somewhere else.
    if (1..=128).contains(&id.len()) && id.bytes().all(is_allowed) && id != "." && id != ".." {
        return Ok(());
    }
    Err(Code::InvalidValue.because(format!("{} is not an id: use 1 to 128 letters, digits and : _ . @ -", quoted(id))))
}

/// A group as it is written in the key of a ranking. The overall ranking has the empty text.
pub(crate) fn group_key(group: Option<&GroupId>) -> &str {
    group.map_or("", |group| &group.0)
}

/// The rankings that a game counts in: the overall one, and its group's if it has one.
pub(crate) fn overall_and(group: Option<&GroupId>) -> impl Iterator<Item = &str> {
    [""].into_iter().chain(group.map(|group| &*group.0))
}

/// Plain text, which other people are shown.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct PlayerName(pub(crate) String);

impl Kind for PlayerName {
    fn schema() -> RefOr<Schema> {
        string().min_length(Some(1)).max_length(Some(64)).into()
    }

    fn read(field: Field) -> Result<Self> {
        let is_blank = |c: char| {
            c.is_whitespace()
                || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{2800}' | '\u{3164}' | '\u{feff}')
        };
        let name = field.text()?.trim_matches(is_blank);
        notation::check_line(name).map_err(|complaint| field.invalid(complaint))?;
        if name.chars().all(|c| is_blank(c) || is_ignorable(c)) {
            return Err(field.invalid("must have a character that can be seen"));
        }
        Ok(Self(name.to_owned()))
    }
}

/// Unicode's `Default_Ignorable_Code_Point`, and the other format characters that draw nothing. Within a name they may
/// join or style an emoji, so they are kept there.
const fn is_ignorable(c: char) -> bool {
    matches!(
        c as u32,
        0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f | 0x200b..=0x200f | 0x202a..=0x202e
            | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xfffc | 0x13430..=0x1343f | 0x1bca0..=0x1bca3
            | 0x1d159 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff
    )
}
