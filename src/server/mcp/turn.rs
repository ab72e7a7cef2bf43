//! One turn of a game against the engine. Its result has all that a model needs for the next.

use rmcp::model::CallToolResult;
use serde_json::{Value, json};

use super::{Tool, Tools, readable, result};
use crate::api::operations::make_move::{MakeMove, MoveRequest};
use crate::api::operations::referee::Referee;
use crate::api::{Code, Fields, GameReply, Request, Result};
use crate::engine::render::{self, TextLook};
use crate::engine::rules::Side;
use crate::server::scheduler::Client;

/// The fields that stay the same from one turn to the next.
const KEPT: [&str; 4] = ["difficulty", "strength", "depth", "evaluation"];

impl Tools {
    /// The engine moves only if it is its turn. Unless `side` says otherwise, the person is the side to move.
    pub(super) async fn open_board(&self, mut fields: Fields, client: Client) -> Result<CallToolResult> {
        if !fields.says("play") {
            let position = ["moves", "size", "first"].map(|name| (name.to_owned(), fields.get(name).cloned().into()));
            let game = self.answer::<Referee>(Fields::from_iter(position), client).await?;
            let person = fields.parse::<Option<Side>>("side")?;
            if person.is_none_or(|person| person == game.view.position.turn()) {
                let opponent = settle_opponent(&mut fields);
                // A misspelt level is refused now, and not at the person's first click.
                MoveRequest::from_fields(fields)?;
                return Ok(turn("", &game, json!({"game": game}), opponent));
            }
        }
        self.make_move(fields, client).await
    }

    pub(super) async fn make_move(&self, mut fields: Fields, client: Client) -> Result<CallToolResult> {
        let person = fields.parse::<Option<Side>>("side")?;
        let opponent = settle_opponent(&mut fields);
        let moved = self.answer::<MakeMove>(fields, client).await?;
        let (reply, to_move) = (json!(moved), moved.game.view.position.turn());
        let Some(column) = reply.get("column") else { return Ok(turn("", &moved.game, reply, opponent)) };
        let engine = to_move.opponent();
        if person == Some(engine) {
            return Err(Code::InvalidRequest.because(format!(
                "the engine would move for {engine}, who is the user: send `play` if, and only if, it is the user's turn"
            )));
        }
        Ok(turn(&format!("The engine played column {column} for {engine}.\n"), &moved.game, reply, opponent))
    }
}

/// Returns the fields that choose the opponent. Under a strict schema a model sends both `strength` and `difficulty`,
/// so a strength wins unless it is 0.
fn settle_opponent(fields: &mut Fields) -> Value {
    if let Some(strength) = fields.take("strength").filter(|it| !it.is_null() && *it != 0) {
        fields.take("difficulty");
        fields.set("strength", strength);
    }
    KEPT.into_iter().filter_map(|name| Some((name, fields.get(name)?.clone()))).collect()
}

/// The result of a turn after which the person is to move, unless the game is over.
fn turn(news: &str, game: &GameReply, mut reply: Value, mut arguments: Value) -> CallToolResult {
    let mut text = format!("{news}{}", readable(game));
    reply["drawing"] = render::text(game.view, &TextLook::default()).into();
    if !game.view.position.is_over() {
        for name in ["moves", "size", "first"] {
            reply["game"].get(name).into_iter().for_each(|value| arguments[name] = value.clone());
        }
        arguments["side"] = json!(game.view.position.turn());
        arguments["play"] = "<the user's column>".into();
        text += &format!("Next, ask the user for a column, and call {} with {arguments}", Tool::MakeMove.name());
        reply["next_call"] = json!({"name": Tool::MakeMove.name(), "arguments": arguments});
    }
    result(text, &reply)
}
