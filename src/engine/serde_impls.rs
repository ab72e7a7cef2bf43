//! `Serialize` and `Deserialize` for the library's types, in the forms that the API uses.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::analysis::{Level, Strength};
use crate::engine::rules::{Column, Game, Side, Size};

macro_rules! as_text {
    ($($type:ty),+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )+};
}

as_text!(Game, Level, Side, Size);

macro_rules! as_number {
    ($($type:ident::$number:ident),+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_u8(self.$number() as u8)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                u8::deserialize(deserializer)?.to_string().parse().map_err(D::Error::custom)
            }
        }
    )+};
}

as_number!(Column::number, Strength::get);

#[cfg(all(test, feature = "json"))]
mod tests {
    use super::*;

    type Saved = (Game, Level, Side, Size, Column, Strength);

    #[test]
    fn what_is_read_is_checked_and_is_written_back_the_same() {
        let saved = r#"["7x7 4453","hard","blue","8x6",4,37]"#;
        assert_eq!(serde_json::to_string(&serde_json::from_str::<Saved>(saved).unwrap()).unwrap(), saved);
        assert!(serde_json::from_str::<Game>(r#""4444444""#).unwrap_err().to_string().contains("full"));
        assert!(serde_json::from_str::<Column>("0").is_err() && serde_json::from_str::<Strength>("101").is_err());
    }
}
