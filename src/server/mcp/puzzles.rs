//! Two tools for the five routes of puzzles, since each tool costs a model some of its context.

use rmcp::model::CallToolResult;
use serde_json::Value;

use super::{readable, result};
use crate::api::{
    AttemptReply, AttemptRequest, Code, DailyPuzzleRequest, Fields, Problem, PuzzleReply, RandomPuzzleRequest, Request,
    puzzle_by_id,
};
use crate::server::service::{Caller, Service};

/// Under a strict schema a model fills in every field, so the most particular one decides.
pub(super) async fn pick(service: &Service, mut fields: Fields, caller: &Caller) -> Result<CallToolResult, Problem> {
    let query = match (text(&mut fields, "id"), text(&mut fields, "date")) {
        (Some(id), _) => puzzle_by_id(&id),
        (None, Some(date)) => {
            let date = (!is_word(&date, "today")).then(|| ("date".to_owned(), date.into()));
            DailyPuzzleRequest::from_fields(date.into_iter().collect())?.read()
        }
        (None, None) => RandomPuzzleRequest::from_fields(fields)?.read(),
    };
    let answer = service.answer(query, caller).await?;
    let (side, moves) = (answer.refereed.game.position().turn(), answer.found.win_in());
    let task = format!("Puzzle {}: {side} wins in {moves} moves.", answer.found.id());
    Ok(result(readable(&answer.refereed) + &task, &PuzzleReply::from(&answer)))
}

pub(super) async fn attempt(service: &Service, mut fields: Fields, caller: &Caller) -> Result<CallToolResult, Problem> {
    let missing = || Code::InvalidRequest.because("`id` is missing: send the one that `puzzle` gave");
    let id = text(&mut fields, "id").ok_or_else(missing)?;
    let mut told = String::new();
    let mut columns = fields.take("columns").unwrap_or_default();
    if columns.as_str().is_some_and(|columns| is_word(columns, "solution")) {
        let puzzle = service.answer(puzzle_by_id(&id), caller).await?.found;
        columns = puzzle.solution().iter().step_by(2).map(|column| column.number()).collect();
        told = format!("The solution is the columns {columns}. ");
    }
    fields.set("columns", columns);
    let answer = service.answer(AttemptRequest::from_fields(fields)?.read(&id), caller).await?;
    Ok(result(readable(&answer.refereed) + &told + &answer.found.text, &AttemptReply::from(&answer)))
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
