//! The closed sets of words, as named schemas, so that generated clients get one enum for each.

use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::{analysis, lookahead, render, rules};

macro_rules! names {
    ($($name:ident: $description:literal = $words:expr;)*) => {$(
        pub(super) struct $name;

        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                ObjectBuilder::new().schema_type(Type::String).description(Some($description)).enum_values(Some($words)).into()
            }
        }

        impl ToSchema for $name {}
    )*};
}

/// The evaluations that a client may ask for.
pub(super) const EVALUATIONS: [lookahead::Evaluation; 2] =
    [lookahead::Evaluation::OpenLines, lookahead::Evaluation::WinsOnly];

names! {
    Side: "One of the two players. Red always moves first." = rules::Side::ALL.map(rules::Side::name);
    GameStatus: "Whether a game goes on, and if not, how it ended." = ["in_progress", "won", "draw"];
    Outcome: "How a game ends for one side." = rules::Outcome::ALL.map(rules::Outcome::name);
    Parity: "Whether a row is odd or even, counted from 1 at the bottom." = ["odd", "even"];
    Grade: "How good a move was." = analysis::Grade::ALL.map(analysis::Grade::name);
    Difficulty: "A level of play, weakest first." = analysis::Level::ALL.iter().map(|level| level.name());
    Evaluation: "How a search rates a position with no forced result in sight." = EVALUATIONS.map(lookahead::Evaluation::name);
    Theme: "The colours of a picture." = render::Theme::ALL.map(render::Theme::name);
    TextStyle: "The form of a board in text." = render::TextStyle::ALL.map(render::TextStyle::name);
}
