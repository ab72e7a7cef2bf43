//! The Model Context Protocol front end: the REST operations as tools, each with a board that a model can read.

mod board;
mod puzzles;
mod review;
mod tool;
mod turn;

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListResourcesResult,
    ListToolsResult, PaginatedRequestParams, ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde::Serialize;
use serde_json::json;

pub(crate) use self::tool::Tool;
use crate::api::operations::{analysis, pictures, referee};
use crate::api::{Fields, GameReply, Operation, Request, Result};
use crate::engine::notation;
use crate::engine::render::{self, TextLook, TextStyle};
use crate::engine::rules::Side;
use crate::server::scheduler::{Client, Scheduler};

const RULES: &str = "Four in a Row (Connect Four). A game is the string of columns played, such as \"4453\"; columns count \
    from 1 at the left, and red moves first.";

/// It is left out where the operator has chosen the tools, since the model may then be meant to play for itself.
const ADVICE: &str = "Do not keep the board in your head or choose moves yourself. Each result of `make_move` has \
    the board to show the user, and the `next_call` to make once they have chosen a column.";

#[derive(Clone)]
pub(crate) struct Tools {
    scheduler: Arc<Scheduler>,
    offered: Vec<Tool>,
}

impl Tools {
    /// Offers the `chosen` tools, or all of them if none is.
    pub(crate) fn new(scheduler: Arc<Scheduler>, chosen: &[Tool]) -> Self {
        Self {
            scheduler,
            offered: Tool::ALL.into_iter().filter(|tool| chosen.is_empty() || chosen.contains(tool)).collect(),
        }
    }

    async fn answer<O: Operation>(&self, fields: Fields, client: Client) -> Result<O::Reply> {
        self.scheduler.answer::<O>(O::Request::from_fields(fields)?, client).await
    }

    async fn call(&self, tool: Tool, mut fields: Fields, client: Client) -> Result<CallToolResult> {
        Ok(match tool {
            Tool::MakeMove => self.make_move(fields, client).await?,
            Tool::OpenBoard => self.open_board(fields, client).await?,
            Tool::Referee => {
                let game = self.answer::<referee::Referee>(fields, client).await?;
                result(readable(&game), &game)
            }
            Tool::Analyse => {
                let reply = self.answer::<analysis::Analyse>(fields, client).await?;
                result(readable(&reply.game) + reply.hint.as_ref().map_or("", |hint| &hint.text), &reply)
            }
            Tool::Review => self.review(fields, client).await?,
            Tool::Puzzle => self.pick_puzzle(fields, client).await?,
            Tool::TryPuzzle => self.try_puzzle(fields, client).await?,
            Tool::ShowBoard if wants_picture(&mut fields) => {
                let drawing = self.answer::<pictures::BoardPng>(fields, client).await?;
                let mut result = result(readable(&drawing.game), &drawing.game);
                result.content.push(ContentBlock::image(BASE64_STANDARD.encode(drawing.bytes), "image/png"));
                result
            }
            Tool::ShowBoard => {
                let drawing = self.answer::<pictures::BoardText>(fields, client).await?;
                let text = String::from_utf8_lossy(&drawing.bytes);
                let mut reply = json!(drawing.game);
                // Some hosts give the model only the structured content.
                reply["drawing"] = text.clone().into();
                result(text.into(), &reply)
            }
        })
    }
}

impl ServerHandler for Tools {
    fn get_info(&self) -> ServerConfig {
        let mut capabilities = ServerCapabilities::builder().enable_tools().enable_resources().build();
        capabilities.extensions = Some([(board::EXTENSION.to_owned(), serde_json::Map::new())].into());
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION")))
            .with_instructions(if self.offered == Tool::ALL { format!("{RULES} {ADVICE}") } else { RULES.to_owned() })
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.offered.iter().map(|tool| tool.listing()).collect()))
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        Ok(ListResourcesResult::with_all_items(vec![board::listing()]))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        if request.uri != board::URI {
            return Err(ErrorData::resource_not_found(format!("the only resource is {}", board::URI), None));
        }
        Ok(ReadResourceResult::new(vec![board::contents()]).into())
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let over_http = context.extensions.get::<http::request::Parts>();
        let client = over_http.and_then(|parts| *parts.extensions.get::<Client>()?);
        let Some(&tool) = self.offered.iter().find(|tool| tool.name() == request.name) else {
            return Err(ErrorData::invalid_params(
                format!("there is no tool {}", notation::quoted(&request.name)),
                None,
            ));
        };
        // Under a strict schema a model fills in every field, so here even a blank `play` means absent.
        let fields = request.arguments.into_iter().flatten().filter(|(_, value)| value != "").collect();
        let language = self.scheduler.language(Fields::language_tag(&fields));
        match context.ct.run_until_cancelled(self.call(tool, fields, client)).await {
            Some(Ok(result)) => Ok(result.into()),
            // An error of the tool, and not of the protocol, is shown to the model, which can then mend its call.
            Some(Err(problem)) => {
                problem.cause.iter().for_each(|cause| tracing::error!(cause, "a tool failed"));
                Ok(CallToolResult::error(blocks(problem.to_string(), &problem.in_language(&language))).into())
            }
            None => Err(ErrorData::internal_error("the call was cancelled", None)),
        }
    }
}

/// Whether `style` is `png`. Takes away the fields that are only for the other kind of board.
fn wants_picture(fields: &mut Fields) -> bool {
    const FOR_TEXT: &[&str] = &["style", "red", "blue", "empty", "winning", "red_name", "blue_name"];
    const FOR_PICTURES: &[&str] = &["red_color", "blue_color"];
    let style = fields.take("style").unwrap_or_default();
    let is_png = style.as_str().is_some_and(|style| style.trim().eq_ignore_ascii_case(tool::PNG));
    fields.set("style", style);
    for name in if is_png { FOR_TEXT } else { FOR_PICTURES } {
        fields.take(name);
    }
    is_png
}

fn result(text: String, reply: &impl Serialize) -> CallToolResult {
    let mut result = CallToolResult::success(blocks(text, reply));
    result.structured_content = Some(json!(reply));
    result
}

/// The JSON goes in a block of text too, for clients from before structured content.
fn blocks(text: String, reply: &impl Serialize) -> Vec<ContentBlock> {
    vec![ContentBlock::text(text), ContentBlock::text(json!(reply).to_string())]
}

fn readable(game: &GameReply) -> String {
    let board = render::text(game.view, &TextLook { style: TextStyle::Ascii, ..TextLook::default() });
    let first = if game.view.position.first() == Side::Blue { ", with `first`: \"blue\"" } else { "" };
    format!("{board}Moves so far: \"{}\"{first}\n", game.moves)
}
