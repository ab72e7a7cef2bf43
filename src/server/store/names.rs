//! Ids, names and the hashes of tokens. Each is checked once, when it is made, and none can be passed for another.

use std::ops::Deref;
use std::str::FromStr;

use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::sql::{FromValue, Value};
use crate::engine::notation::{self, quoted};

macro_rules! checked_text {
    ($($(#[$doc:meta])* $name:ident;)+) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(String);

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl From<$name> for String {
            fn from(checked: $name) -> Self {
                checked.0
            }
        }

        impl From<&$name> for Value {
            fn from(checked: &$name) -> Self {
                Self::Text(checked.0.clone())
            }
        }

        /// What is stored passed the checks of the release that stored it, and stays valid.
        impl FromValue for $name {
            fn from_value(value: Value) -> Option<Self> {
                String::from_value(value).map(Self)
            }
        }
    )+};
}

checked_text! {
    PlayerId;
    /// Unique among one player's games.
    GameId;
    /// Some players who are ranked among themselves, such as those of one chat server.
    GroupId;
    /// Too long to guess, since whoever has it may watch.
    MatchId;
    /// Plain text, which others are shown.
    PlayerName;
    /// The SHA-256 of a token or another secret, in hexadecimal.
    TokenHash;
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{} is not an id: use 1 to 128 of letters, digits and : _ . @ -", quoted(.0))]
pub(crate) struct InvalidId(String);

fn checked_id(id: &str) -> Result<String, InvalidId> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b":_.@-".contains(&byte);
    // HTTP clients take these two for steps in the path, and would send the request somewhere else.
    let is_step = id == "." || id == "..";
    let is_id = (1..=128).contains(&id.len()) && id.bytes().all(is_allowed) && !is_step;
    if is_id { Ok(id.to_owned()) } else { Err(InvalidId(id.to_owned())) }
}

macro_rules! ids {
    ($($name:ident),+) => {$(
        impl FromStr for $name {
            type Err = InvalidId;

            fn from_str(text: &str) -> Result<Self, InvalidId> {
                checked_id(text).map(Self)
            }
        }
    )+};
}

ids!(PlayerId, GameId, GroupId, MatchId);

/// A group as it is in a table's key, where the ranking of everyone has the empty text.
pub(super) fn group_key(group: Option<&GroupId>) -> &str {
    group.map_or("", |group| group)
}

/// The error is what the text must be, to follow the name of its field.
impl FromStr for PlayerName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let is_blank = |c: char| {
            c.is_whitespace()
                || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{2800}' | '\u{3164}' | '\u{feff}')
        };
        let name = text.trim_matches(is_blank);
        notation::check_line(name)?;
        if name.chars().all(|c| is_blank(c) || is_ignorable(c)) {
            return Err("must have a character that can be seen");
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

impl TokenHash {
    /// A fast hash is enough, because tokens are long and random.
    pub(crate) fn of(token: &str) -> Self {
        Self(hex::encode(Sha256::digest(token)))
    }

    /// Equality, in a time that does not tell where the two differ.
    pub(crate) fn is_secretly(&self, other: &Self) -> bool {
        self.0.as_bytes().ct_eq(other.0.as_bytes()).into()
    }
}
