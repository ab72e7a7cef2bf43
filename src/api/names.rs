//! The closed sets of words, as named schemas, so that generated clients get one enum for each.

use utoipa::openapi::{Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::kind::{Field, Kind, string};
use super::{Code, Result};
use crate::engine::{analysis, lookahead, notation, puzzles, render, rules};

/// Declares each set's schema. With `read as`, the type of its members becomes a kind of field, and the code is that of
/// a word that is none of them.
macro_rules! names {
    ($($name:ident: $description:literal = $members:expr, $word:expr $(, read as $type:ty | $code:ident)?;)*) => {$(
        pub(crate) struct $name;

        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                string().description(Some($description)).enum_values(Some($members.iter().copied().map($word))).into()
            }
        }

        impl ToSchema for $name {}

        $(impl Kind for $type {
            fn schema() -> RefOr<Schema> {
                Ref::from_schema_name(<$name as ToSchema>::name()).into()
            }

            fn name_schemas(named: &mut Vec<(String, RefOr<Schema>)>) {
                named.push((<$name as ToSchema>::name().into(), <$name as PartialSchema>::schema()));
            }

            fn read(field: Field) -> Result<Self> {
                let unknown = |error| Code::$code.because(format!("`{}` {error}", field.name));
                notation::read_name(field.text()?, &$members[..], $word).map_err(unknown)
            }
        })?
    )*};
}

/// The evaluations that a client may ask for.
const EVALUATIONS: [lookahead::Evaluation; 2] = [lookahead::Evaluation::OpenLines, lookahead::Evaluation::WinsOnly];

names! {
    Side: "One of the two players. Red moves first, unless `first` says otherwise." =
        rules::Side::ALL, rules::Side::name, read as rules::Side | InvalidValue;
    GameStatus: "Whether a game goes on, and if not, how it ended." = ["in_progress", "won", "draw"], String::from;
    Outcome: "How a game ends for one side." = rules::Outcome::ALL, rules::Outcome::name;
    Parity: "Whether a row is odd or even, counted from 1 at the bottom." = ["odd", "even"], String::from;
    Grade: "How good a move was." = analysis::Grade::ALL, analysis::Grade::name;
    AttemptResult: "Whether a try at a puzzle goes on, and if not, how it ended." = puzzles::Verdict::ALL, puzzles::Verdict::name;
    Difficulty: "A level of play, weakest first." =
        analysis::Level::ALL, analysis::Level::name, read as analysis::Level | UnknownDifficulty;
    Evaluation: "How a search rates a position with no forced result in sight." =
        EVALUATIONS, lookahead::Evaluation::name, read as lookahead::Evaluation | InvalidValue;
    Layout: "Which way the lines of a grid run." = notation::Layout::ALL, notation::Layout::name, read as notation::Layout | InvalidValue;
    Theme: "The colours of a picture." = render::Theme::ALL, render::Theme::name, read as render::Theme | InvalidValue;
    TextStyle: "The form of a board in text." =
        render::TextStyle::ALL, render::TextStyle::name, read as render::TextStyle | InvalidValue;
}
