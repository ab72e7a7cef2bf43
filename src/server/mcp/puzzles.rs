//! Two tools for the five routes of puzzles, since each tool costs a model some of its context.

use rmcp::model::CallToolResult;
use serde_json::Value;

use super::{Tools, readable, result};
use crate::api::operations::puzzles::{AttemptPuzzle, DailyPuzzle, GetPuzzle, PuzzleSolution, RandomPuzzle};
use crate::api::{Fields, Result};
use crate::server::scheduler::Client;

impl Tools {
    /// Under a strict schema a model fills in every field, so the most particular one decides.
    pub(super) async fn pick_puzzle(&self, mut fields: Fields, client: Client) -> Result<CallToolResult> {
        let puzzle = match (text(&mut fields, "id"), text(&mut fields, "date")) {
            (Some(id), _) => self.answer::<GetPuzzle>(only("id", Some(id)), client).await?,
            (None, Some(date)) => {
                let date = Some(date).filter(|date| !is_word(date, "today"));
                self.answer::<DailyPuzzle>(only("date", date), client).await?
            }
            (None, None) => self.answer::<RandomPuzzle>(fields, client).await?,
        };
        let side = puzzle.game.view.position.turn();
        let task = format!("Puzzle {}: {side} wins in {} moves.", puzzle.id, puzzle.win_in);
        Ok(result(readable(&puzzle.game) + &task, &puzzle))
    }

    pub(super) async fn try_puzzle(&self, mut fields: Fields, client: Client) -> Result<CallToolResult> {
        let id = text(&mut fields, "id");
        let mut columns = fields.take("columns").unwrap_or_default();
        let mut told = String::new();
        if columns.as_str().is_some_and(|columns| is_word(columns, "solution")) {
            let solution = self.answer::<PuzzleSolution>(only("id", id.clone()), client).await?;
            columns = solution.line.chars().step_by(2).filter_map(|column| column.to_digit(10)).collect();
            told = format!("The solution is the columns {columns}. ");
        }
        fields.add("id", id.into());
        fields.add("columns", columns);
        let attempt = self.answer::<AttemptPuzzle>(fields, client).await?;
        Ok(result(readable(&attempt.game) + &told + &attempt.text, &attempt))
    }
}

fn only(name: &str, value: Option<String>) -> Fields {
    Fields::from_iter([(name.to_owned(), value.into())])
}

/// Takes a field away, as text unless it is `null`.
fn text(fields: &mut Fields, name: &str) -> Option<String> {
    match fields.take(name)? {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    }
}

fn is_word(text: &str, word: &str) -> bool {
    text.trim().eq_ignore_ascii_case(word)
}
