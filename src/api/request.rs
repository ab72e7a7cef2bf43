//! Declaring a request: each field once, with its description and its [`Kind`], for both the reader and the spec.

use serde_json::Value;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema};

use super::kind::Kind;
use super::{Fields, Result};

pub(crate) trait Request: Sized {
    fn from_fields(fields: Fields) -> Result<Self>;
}

/// `+ position` adds the fields that give a position, and a method `position` that reads them together.
macro_rules! request {
    ($(#[doc = $doc:literal])* $(#[example $example:tt])? $name:ident + position { $($fields:tt)* }) => {
        $crate::api::request::request! {
            $(#[doc = $doc])*
            $(#[example $example])?
            $name {
                /// The columns played so far, in order, such as `4453`. Columns count from 1 at the left. Also read:
                /// separators (`4,4,5,3`), letters (`ddec`), cells (`d1 d2 e1 c1`), numbered lists, keycap digits, a JSON
                /// array and a JSON integer. With neither this nor `board`, the board is empty.
                moves: Option<$crate::api::position::Moves>,
                /// In place of `moves`, for a client that holds only a grid: the rows from the top, such as `...BR..`.
                /// Empty is one of `. _ - 0`, red is `r x 1` and blue is `b y o 2`, in either case, or a disc emoji.
                /// Also read: an array of arrays, a flat array, and one string, flat or with `/` between the rows.
                /// Borders, labels, a caption and the brackets of a printed list are no part of it.
                board: Option<$crate::api::position::Board>,
                /// Columns by rows, each from 4 to 9. If absent, `7x6`, or the size of `board`.
                size: Option<$crate::engine::rules::Size>,
                /// Who moved first. If absent, `red`. Every colour in the reply follows it.
                first: Option<$crate::engine::rules::Side>,
                /// With `board`: the side to move in it, by name or by its symbol. It settles `first`.
                turn: Option<$crate::api::position::Turn>,
                /// With `board`: three strings, for empty, red and blue. `""` stands for `null` or a blank. A fourth may
                /// name the discs of a winning line. In a query, commas part them.
                symbols: Option<$crate::api::position::Symbols>,
                /// With `board`: which way it lies. If absent, `rows_down`. `columns_up` also takes stacks that stop at
                /// their top disc, on `size` or 7x6.
                layout: Option<$crate::engine::notation::Layout>,
                $($fields)*
            }
        }

        impl $name {
            fn position(&self) -> $crate::api::Result<$crate::api::query::PositionQuery> {
                let form = $crate::engine::notation::GridForm {
                    size: self.size,
                    first: self.first,
                    turn: self.turn.as_ref().map(|turn| turn.0.clone()),
                    symbols: self.symbols.as_ref().map(|symbols| symbols.0.clone()).unwrap_or_default(),
                    layout: self.layout.unwrap_or_default(),
                };
                $crate::api::position::read_position(self.moves.as_ref(), self.board.as_ref(), &form)
            }
        }
    };
    (
        $(#[doc = $doc:literal])* $(#[example $example:tt])?
        $name:ident { $($(#[doc = $field_doc:literal])* $field:ident: $kind:ty,)* }
    ) => {
        $(#[doc = $doc])*
        #[derive(Debug)]
        pub(crate) struct $name { $($field: $kind,)* }

        impl $crate::api::Request for $name {
            fn from_fields(fields: $crate::api::Fields) -> $crate::api::Result<Self> {
                let [$($field),*] = fields.sort_into(&[$(stringify!($field)),*])?;
                Ok(Self { $($field: $crate::api::kind::Kind::read_if_given(stringify!($field), $field)?,)* })
            }
        }

        impl utoipa::PartialSchema for $name {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                let object = $crate::api::request::object(&[$($doc),*], vec![$(serde_json::json! $example)?]);
                $(let object = $crate::api::request::with_field::<$kind>(object, stringify!($field), &[$($field_doc),*]);)*
                object.into()
            }
        }

        impl utoipa::ToSchema for $name {
            fn schemas(named: &mut Vec<(String, utoipa::openapi::RefOr<utoipa::openapi::Schema>)>) {
                $(<$kind as $crate::api::kind::Kind>::name_schemas(named);)*
            }
        }
    };
}
pub(crate) use request;

pub(crate) fn object(doc: &[&str], examples: Vec<Value>) -> ObjectBuilder {
    ObjectBuilder::new().description(Some(description(doc))).examples(examples)
}

pub(crate) fn with_field<K: Kind>(object: ObjectBuilder, name: &str, doc: &[&str]) -> ObjectBuilder {
    let mut schema = K::schema();
    match &mut schema {
        RefOr::Ref(reference) => reference.description = description(doc),
        RefOr::T(Schema::Array(array)) => array.description = Some(description(doc)),
        RefOr::T(Schema::Object(scalar)) => scalar.description = Some(description(doc)),
        RefOr::T(_) => unreachable!("the spec gives each field one type"),
    }
    let object = object.property(name, schema);
    if K::IS_REQUIRED { object.required(name) } else { object }
}

/// The lines of a doc comment, each of which begins with a space.
fn description(doc: &[&str]) -> String {
    doc.concat().trim().to_owned()
}

/// The request of a route that takes nothing.
#[derive(Debug)]
pub(crate) struct NoFields;

impl Request for NoFields {
    fn from_fields(fields: Fields) -> Result<Self> {
        fields.sort_into(&[]).map(|[]| Self)
    }
}
