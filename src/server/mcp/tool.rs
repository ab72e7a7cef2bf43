//! The tools, as a model is told of them. The list goes into its context, so every word of it counts.

use rmcp::model::{self, ToolAnnotations};
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use crate::api::operations::{analysis, make_move, pictures, puzzles, referee, review};
use crate::api::{GameReply, Operation, schema};

/// The style of `show_board` that the route for text lacks.
pub(super) const PNG: &str = "png";

/// The fields that are listed, in short. Each can be filled in harmlessly, which a strict schema demands. The routes'
/// other fields are read too, but `depth` for one would clash with `difficulty`.
const FIELDS: [(&str, &str); 17] = [
    ("moves", "The columns played so far, such as 4453."),
    ("board", "In place of moves: the rows from the top, such as ...BR.."),
    ("size", "Columns by rows; 7x6 if empty."),
    ("first", "Who moved first; usually red."),
    ("turn", "With board: the side to move."),
    ("symbols", "With board: its symbols for empty, red and blue, if not . R B"),
    ("layout", "With board; usually rows_down."),
    ("play", "One more column, played first."),
    ("difficulty", "medium, unless the user names another."),
    ("strength", "1 to 100, erring as people do. It overrides difficulty; 0 for none."),
    ("seed", "The same seed gives the same move."),
    ("lines", "Adds best play to the end."),
    ("time_ms", "Usually 1000; at most 10000."),
    ("style", "emoji for a chat; png adds an image."),
    ("theme", "Usually light."),
    ("mark", "Cells to point at, such as d3,e4."),
    ("line", "Columns that continue the game."),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tool {
    MakeMove,
    Referee,
    Analyse,
    Review,
    ShowBoard,
    Puzzle,
    TryPuzzle,
}

impl Tool {
    pub(crate) const ALL: [Self; 7] =
        [Self::MakeMove, Self::Referee, Self::Analyse, Self::Review, Self::ShowBoard, Self::Puzzle, Self::TryPuzzle];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::MakeMove => "make_move",
            Self::Referee => "referee",
            Self::Analyse => "analyse",
            Self::Review => "review",
            Self::ShowBoard => "show_board",
            Self::Puzzle => "puzzle",
            Self::TryPuzzle => "try_puzzle",
        }
    }

    pub(super) fn listing(self) -> model::Tool {
        match self {
            Self::MakeMove => self.listed::<make_move::MakeMove>(
                "Plays the user's column (`play`) after `moves`, then the engine's answer. With no `play`, the engine moves \
                 first. Pass the result's `game.moves` to the next call.",
            ),
            Self::Referee => self.listed::<referee::Referee>(
                "Checks a position, after `play` if given, and tells whose turn it is or who has won. The engine does not move.",
            ),
            Self::Analyse => self.listed::<analysis::Analyse>(
                "Tells who wins with perfect play, what each column is worth to the side to move, the threats, and a hint.",
            ),
            Self::Review => self.listed::<review::Review>("Grades and explains every move of a game, and finds the one that decided it."),
            Self::ShowBoard => self.described::<GameReply>("Draws a position. Show the text to the user exactly as it is.", input(&schema::standalone::<pictures::TextRequest>())),
            Self::Puzzle => self.described::<puzzles::PuzzleReply>(
                "Gives a puzzle: by id, else by date, else at random.",
                strings(&[("id", ""), ("date", "today, or such as 2027-01-31."), ("win_in", "2 to 8."), ("theme", "Such as odd_threat.")]),
            ),
            Self::TryPuzzle => self.described::<puzzles::AttemptReply>(
                "Judges a try at a puzzle, and defends.",
                strings(&[("id", ""), ("columns", "All the user's own so far; or `solution` to give up.")]),
            ),
        }
    }

    fn listed<O: Operation>(self, description: &'static str) -> model::Tool {
        self.described::<O::Reply>(description, input(&schema::standalone::<O::Request>()))
    }

    fn described<Output: ToSchema>(self, description: &'static str, input: Map<String, Value>) -> model::Tool {
        model::Tool::new(self.name(), description, input)
            .with_raw_output_schema(outline(&schema::standalone::<Output>()).into())
            .with_annotations(ToolAnnotations::new().read_only(true).open_world(false))
    }
}

fn input(request: &Value) -> Map<String, Value> {
    let listed = FIELDS.iter().filter_map(|&(name, description)| {
        let mut field = request["properties"].get(name)?.clone();
        field["description"] = description.into();
        match name {
            "style" => field["enum"].as_array_mut()?.push(PNG.into()),
            "strength" => field["minimum"] = 0.into(),
            _ => {}
        }
        Some((name.to_owned(), field))
    });
    object(listed.collect())
}

/// Fields of text, which can all be left blank, for a tool that stands for several routes.
fn strings(fields: &[(&str, &str)]) -> Map<String, Value> {
    let field = |about: &str| {
        if about.is_empty() { json!({"type": "string"}) } else { json!({"type": "string", "description": about}) }
    };
    object(fields.iter().map(|&(name, about)| (name.to_owned(), field(about))).collect())
}

/// The names and types of a reply's own fields. The reply itself shows the rest.
fn outline(reply: &Value) -> Map<String, Value> {
    let fields = reply["properties"].as_object().into_iter().flatten();
    object(fields.map(|(name, field)| (name.clone(), json!({"type": field["type"]}))).collect())
}

fn object(properties: Map<String, Value>) -> Map<String, Value> {
    Map::from_iter([("type".to_owned(), "object".into()), ("properties".to_owned(), properties.into())])
}
