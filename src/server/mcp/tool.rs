//! The tools, as a model is told of them. The list goes into its context, so every word of it counts.

use rmcp::model::{self, MetaObject, ToolAnnotations};
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use super::board;
use crate::api::operations::{analysis, make_move, pictures, referee, review};
use crate::api::{Operation, schema};

/// The style of `show_board` that the route for text lacks.
pub(super) const PNG: &str = "png";

/// The fields that are listed, in short. Each can be filled in harmlessly, which a strict schema demands. The routes'
/// other fields are read too, but `depth` for one would clash with `difficulty`.
const FIELDS: &[(&str, &str)] = &[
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
    ("ply", "Explains that move alone; 0 for all."),
    ("you", "The user's colour."),
    ("lang", "en, es, de, fr or pt."),
    ("lines", "Adds best play to the end."),
    ("time_ms", "Usually 1000; at most 10000."),
    ("style", "emoji for a chat; png adds an image."),
    ("theme", "Usually light."),
    ("mark", "Cells to point at, such as d3,e4."),
    ("line", "Columns that continue the game."),
];

const SIDE: (&str, &str) = ("side", "The user's colour, red or blue. The engine never moves for it.");

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tool {
    MakeMove,
    OpenBoard,
    Referee,
    Analyse,
    Review,
    ShowBoard,
    Puzzle,
    TryPuzzle,
}

impl Tool {
    pub(crate) const ALL: [Self; 8] = [
        Self::MakeMove,
        Self::OpenBoard,
        Self::Referee,
        Self::Analyse,
        Self::Review,
        Self::ShowBoard,
        Self::Puzzle,
        Self::TryPuzzle,
    ];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::MakeMove => "make_move",
            Self::OpenBoard => "open_board",
            Self::Referee => "referee",
            Self::Analyse => "analyse",
            Self::Review => "review",
            Self::ShowBoard => "show_board",
            Self::Puzzle => "puzzle",
            Self::TryPuzzle => "try_puzzle",
        }
    }

    const fn title(self) -> &'static str {
        match self {
            Self::MakeMove => "Play a turn",
            Self::OpenBoard => "Open a board to play on",
            Self::Referee => "Check a position",
            Self::Analyse => "Analyse a position",
            Self::Review => "Review a game",
            Self::ShowBoard => "Draw the board",
            Self::Puzzle => "Get a puzzle",
            Self::TryPuzzle => "Try a puzzle",
        }
    }

    pub(super) fn listing(self) -> model::Tool {
        match self {
            Self::MakeMove => self.described(
                "Plays the user's column (`play`) after `moves`, then the engine's answer. With no `play`, the engine moves \
                 first. The result has the board, and the `next_call`.",
                input::<make_move::MoveRequest>(&[], &[SIDE]),
            ),
            Self::OpenBoard => self
                .described(
                    "Shows a board on which the user plays the engine by clicking. If they see none, use the `next_call`.",
                    input::<make_move::MoveRequest>(&["play", "first", "board", "turn", "symbols", "layout", "seed", "time_ms"], &[SIDE]),
                )
                .with_meta(MetaObject(Map::from_iter([("ui".to_owned(), json!({"resourceUri": board::URI}))]))),
            Self::Referee => self.described(
                "Checks a position, after `play` if given, and tells whose turn it is or who has won. The engine does not move.",
                input::<<referee::Referee as Operation>::Request>(&[], &[]),
            ),
            Self::Analyse => self.described(
                "Tells who wins with perfect play, what each column is worth to the side to move, the threats, and a hint.",
                input::<analysis::AnalysisRequest>(&["strength"], &[]),
            ),
            Self::Review => self.described(
                "Gives a game's turning point and lessons, and grades every move.",
                input::<review::ReviewRequest>(&["strength"], &[]),
            ),
            Self::ShowBoard => self.described(
                "Draws a position. Show the `drawing` to the user exactly as it is.",
                input::<pictures::TextRequest>(&[], &[]),
            ),
            Self::Puzzle => self.described(
                "Gives a puzzle: by id, else by date, else at random.",
                strings(&[("id", ""), ("date", "today, or such as 2027-01-31."), ("win_in", "2 to 8."), ("theme", "Such as odd_threat.")]),
            ),
            Self::TryPuzzle => self.described(
                "Judges a try at a puzzle, and defends.",
                strings(&[("id", ""), ("columns", "All the user's own so far; or `solution` to give up.")]),
            ),
        }
    }

    /// There is no schema of the output, since a model reads the result itself.
    fn described(self, description: &'static str, fields: Map<String, Value>) -> model::Tool {
        let input = Map::from_iter([("type".to_owned(), "object".into()), ("properties".to_owned(), fields.into())]);
        model::Tool::new(self.name(), description, input)
            .with_title(self.title())
            .with_annotations(ToolAnnotations::new().read_only(true).open_world(false))
    }
}

/// A request's fields, less those that are `left_out`, and with the tool's `own`.
fn input<R: ToSchema>(left_out: &[&str], own: &[(&str, &str)]) -> Map<String, Value> {
    let request = schema::standalone::<R>();
    let listed = FIELDS.iter().filter(|(name, _)| !left_out.contains(name)).filter_map(|&(name, description)| {
        let mut field = request["properties"].get(name)?.clone();
        field["description"] = description.into();
        match name {
            "style" => field["enum"].as_array_mut()?.push(PNG.into()),
            "strength" | "ply" => field["minimum"] = 0.into(),
            // A model can leave plain text blank, but under a strict schema it must pick from an `enum`.
            "you" => field = json!({"type": "string", "description": description}),
            _ => {}
        }
        Some((name.to_owned(), field))
    });
    listed.chain(strings(own)).collect()
}

/// Fields of text, which can all be left blank.
fn strings(fields: &[(&str, &str)]) -> Map<String, Value> {
    let field = |about: &str| {
        if about.is_empty() { json!({"type": "string"}) } else { json!({"type": "string", "description": about}) }
    };
    fields.iter().map(|&(name, about)| (name.to_owned(), field(about))).collect()
}
