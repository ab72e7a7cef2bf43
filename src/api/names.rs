//! The closed sets of words. Each has a named schema, so that a generated client gets one enum for it.

use utoipa::openapi::{Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::{Code, Field, Kind, Result, string};
pub(crate) use crate::engine::analysis::Grade;
use crate::engine::analysis::Level;
use crate::engine::lookahead::Evaluation;
use crate::engine::notation::{self, Layout};
pub(crate) use crate::engine::puzzles::Verdict;
use crate::engine::render::{TextStyle, Theme};
pub(crate) use crate::engine::rules::{Outcome, Side};

/// Each line has a type, its schema's name, its members, the code for a word that is none of them, and a description.
macro_rules! names {
    ($($type:ty, $name:literal, $members:expr, $unknown:ident, $description:literal;)*) => {
        pub(crate) fn schemas() -> Vec<(String, RefOr<Schema>)> {
            vec![$(($name.to_owned(), <$type as PartialSchema>::schema())),*]
        }

        $(impl PartialSchema for $type {
            fn schema() -> RefOr<Schema> {
                string().description(Some($description)).enum_values(Some($members.iter().map(|it| it.name()))).into()
            }
        }

        impl ToSchema for $type {
            fn name() -> std::borrow::Cow<'static, str> {
                $name.into()
            }
        }

        impl Kind for $type {
            fn schema() -> RefOr<Schema> {
                Ref::from_schema_name($name).into()
            }

            fn read(field: Field) -> Result<Self> {
                let unknown = |error| Code::$unknown.because(format!("`{}` {error}", field.name));
                notation::read_name(field.text()?, &$members[..], Self::name).map_err(unknown)
            }
        })*
    };
}

names! {
    Side, "Side", Side::ALL, InvalidValue, "One of the two players. Red moves first, unless `first` says otherwise.";
    Outcome, "Outcome", Outcome::ALL, InvalidValue, "How a game ends for one side.";
    Grade, "Grade", Grade::ALL, InvalidValue, "How good a move was.";
    Verdict, "AttemptResult", Verdict::ALL, InvalidValue, "Whether an attempt at a puzzle goes on, or how it ended.";
    Level, "Difficulty", Level::ALL, UnknownDifficulty, "A level of play, weakest first.";
    Evaluation, "Evaluation", [Evaluation::OpenLines, Evaluation::WinsOnly], InvalidValue,
        "How a search rates a position when it sees no forced result.";
    Layout, "Layout", Layout::ALL, InvalidValue, "Which way the lines of a grid run.";
    Theme, "Theme", Theme::ALL, InvalidValue, "The colours of a picture.";
    TextStyle, "TextStyle", TextStyle::ALL, InvalidValue, "The form of a board in text.";
}
