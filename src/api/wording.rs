//! Sentences in a reply: their language, whom they address, and the values that they mention.

use serde::Serialize;
use serde_json::{Map, Value, json};
use utoipa::openapi::schema::RefBuilder;
use utoipa::openapi::{ArrayBuilder, ObjectBuilder, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::game::{Cell, cells, numbers};
use super::{Field, Kind, Result, integer, string};
use crate::engine::language::{Arg, Language, Message};
use crate::engine::rules::Side;
use crate::engine::{Engine, analysis};

/// A language tag. Any text will do, because an unknown tag means English.
#[derive(Debug, Default)]
pub(crate) struct Lang(String);

impl Lang {
    pub(crate) fn language(&self, engine: &Engine) -> Language {
        engine.language(&self.0)
    }

    pub(crate) fn voice(&self, you: Option<Side>, engine: &Engine) -> Voice {
        Voice { language: self.language(engine), you }
    }
}

impl Kind for Lang {
    fn read(field: Field) -> Result<Self> {
        Ok(Self(field.text()?.to_owned()))
    }

    fn absent() -> Option<Self> {
        Some(Self::default())
    }
}

/// The language of a reply, and whom it speaks to.
pub(crate) struct Voice {
    pub(crate) language: Language,
    pub(crate) you: Option<Side>,
}

impl Voice {
    pub(crate) fn lang(&self) -> String {
        self.language.tag().to_owned()
    }

    /// A message's `text` and its `args`.
    pub(crate) fn say(&self, message: &Message) -> (String, Args) {
        let message = self.you.into_iter().fold(message.clone(), Message::addressed_to);
        let value = |arg: &Arg| match arg {
            Arg::Number(number) => json!(number),
            Arg::Side(side) => json!(side.name()),
            Arg::Columns(columns) => json!(numbers(columns.iter().copied())),
            Arg::Text(word) => json!(word),
        };
        let args = message.args().iter().map(|(name, arg)| ((*name).to_owned(), value(arg)));
        (self.language.say(&message), Args(args.collect()))
    }

    pub(crate) fn points(&self, points: &[analysis::Point]) -> Vec<Point> {
        let worded = |point: &analysis::Point| {
            let (text, args) = self.say(&point.message);
            Point { kind: point.kind.name(), text, args, cells: cells(point.cells.iter().copied()) }
        };
        points.iter().map(worded).collect()
    }
}

/// One thing that a move does on the board.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Point {
    /// `wins`, `blocks`, `gives_win`, `double_threat`, `stacked_threats`, `stops_trap`, `builds_threat`,
    /// `forces_block`, `spends_threat`, `prevents_three`, `keeps_threat`, `avoids_threat`, `builds_lines`, `cuts_lines`
    /// or `keeps_options`. More may be added.
    kind: &'static str,
    /// The same, as a sentence for a player.
    pub(crate) text: String,
    args: Args,
    /// The cells that it speaks of.
    cells: Vec<Cell>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Args(Map<String, Value>);

const SIDES: [(&str, &str); 2] = [("side", "The side whose move it is about."), ("opponent", "The other side.")];

const NUMBERS: [(&str, &str); 11] = [
    ("column", "The column that was played, or is advised."),
    ("instead", "Another column that could be played, as an example."),
    ("reply", "The opponent's answer."),
    ("moves", "How many of its own moves the winner needs."),
    ("count", "A number of lines, or in a puzzle the moves that a slower win takes."),
    ("spot_column", "The column of a cell that would complete a line."),
    ("spot_row", "That cell's row."),
    ("line_row", "If `direction` is `row`: which row."),
    ("trap_column", "The column of a `trap`."),
    ("trap_other_column", "Its second column, if it has one."),
    ("trap_row", "Its row, if it is `waiting`."),
];

const LISTS: [(&str, &str); 3] = [
    ("columns", "The columns that win at once."),
    ("better", "Better columns than the one that was played."),
    ("avoid", "The columns that lose within 4 plies."),
];

const WORDS: [(&str, &str); 2] = [
    ("direction", "The way that a line runs: `column`, `row` or `diagonal`."),
    (
        "trap",
        "`open_three` or `double` for threats in two columns, `stacked` for two on top of each other, or `waiting` for \
         one that the opponent will have to play under. More may be added.",
    ),
];

impl PartialSchema for Args {
    fn schema() -> RefOr<Schema> {
        let about = "The values that a `text` mentions, so that an app can write its own. More may be added.";
        let mut object = ObjectBuilder::new().description(Some(about));
        for (name, about) in SIDES {
            object = object.property(
                name,
                RefBuilder::new().ref_location_from_schema_name("Side").description(Some(about)).build(),
            );
        }
        for (name, about) in NUMBERS {
            object = object.property(name, integer(1).description(Some(about)));
        }
        for (name, about) in LISTS {
            object = object.property(name, ArrayBuilder::new().items(integer(1)).description(Some(about)));
        }
        for (name, about) in WORDS {
            object = object.property(name, string().description(Some(about)));
        }
        object.into()
    }
}

impl ToSchema for Args {}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::engine::language::variables;

    #[test]
    fn the_schema_lists_every_argument_of_the_coach() {
        let (_, coach) = include_str!("../../languages/en.ftl").split_once("## Phrases of the coach").unwrap();
        let listed: BTreeSet<_> = [&SIDES[..], &NUMBERS, &LISTS, &WORDS].concat().iter().map(|it| it.0).collect();
        assert_eq!(variables(coach), listed);
    }
}
