//! The Model Context Protocol front end: the REST operations as tools, each with a board that a model can read.

use std::sync::{Arc, LazyLock};

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use crate::notation;
use crate::query::Refereed;
use crate::render::{self, TextLook, TextStyle};
use crate::service::{Caller, Service};
use crate::wire::{
    AnalysisReply, AnalysisRequest, Fields, GameReply, GameRequest, MoveReply, MoveRequest, Problem, Request,
    ReviewReply, ReviewRequest, TextRequest, schema,
};

const INSTRUCTIONS: &str = "Four in a Row (Connect Four). A game is the string of columns played, such as \"4453\"; \
    columns count from 1 at the left, and red moves first. Do not keep the board in your head or choose moves yourself. \
    Pass the `moves` of the last result, with the user's column as `play`, to `make_move`, and show the user the board \
    from `show_board`.";

static TOOLS: LazyLock<Vec<Tool>> = LazyLock::new(|| {
    vec![
        tool::<MoveRequest, MoveReply>(
            "make_move",
            "Plays the user's column (`play`) after `moves`, then the engine's answer at a `difficulty`. Leave out \
             `play` to let the engine move first. Pass the result's `game.moves` to the next call.",
        ),
        tool::<GameRequest, GameReply>(
            "referee",
            "Checks a position, after one more column (`play`) if given, and tells whose turn it is or who has won. \
             The engine does not move, so use this when two people play.",
        ),
        tool::<AnalysisRequest, AnalysisReply>(
            "analyse",
            "Tells who wins with perfect play, what each column is worth to the side to move, the threats on the \
             board, and a hint with its reason.",
        ),
        tool::<ReviewRequest, ReviewReply>("review", "Grades every move of a game, and finds the one that decided it."),
        tool::<TextRequest, GameReply>(
            "show_board",
            "Draws a position in emoji, ASCII or sentences. Show the text to the user exactly as it is.",
        ),
    ]
});

#[derive(Clone)]
pub(crate) struct Tools {
    service: Arc<Service>,
}

impl Tools {
    pub(crate) const fn new(service: Arc<Service>) -> Self {
        Self { service }
    }

    async fn call(&self, name: &str, fields: Fields, caller: &Caller) -> Result<Option<CallToolResult>, Problem> {
        let service = &self.service;
        Ok(Some(match name {
            "make_move" => {
                let answer = service.answer(MoveRequest::from_fields(fields)?.read()?, caller).await?;
                result(readable(&answer.refereed), &MoveReply::from(&answer))
            }
            "referee" => {
                let answer = service.answer(GameRequest::from_fields(fields)?.read()?, caller).await?;
                result(readable(&answer.refereed), &GameReply::from(&answer.refereed))
            }
            "analyse" => {
                let answer = service.answer(AnalysisRequest::from_fields(fields)?.read()?, caller).await?;
                let hint = answer.found.hint().map(|hint| hint.text).unwrap_or_default();
                result(readable(&answer.refereed) + &hint, &AnalysisReply::from(&answer))
            }
            "review" => {
                let answer = service.answer(ReviewRequest::from_fields(fields)?.read()?, caller).await?;
                result(readable(&answer.refereed), &ReviewReply::from(&answer))
            }
            "show_board" => {
                let answer = service.answer(TextRequest::from_fields(fields)?.read()?, caller).await?;
                result(answer.found, &GameReply::from(&answer.refereed))
            }
            _ => return Ok(None),
        }))
    }
}

impl ServerHandler for Tools {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(TOOLS.clone()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let over_http =
            context.extensions.get::<http::request::Parts>().and_then(|parts| parts.extensions.get().cloned());
        let caller = over_http.unwrap_or_else(|| self.service.identify(None, None));
        let fields = request.arguments.into_iter().flatten().collect();
        match context.ct.run_until_cancelled(self.call(&request.name, fields, &caller)).await {
            Some(Ok(Some(result))) => Ok(result.into()),
            Some(Ok(None)) => {
                Err(ErrorData::invalid_params(format!("there is no tool {}", notation::quoted(&request.name)), None))
            }
            // An error of the tool, and not of the protocol, is shown to the model, which can then mend its call.
            Some(Err(problem)) => {
                problem.0.cause.iter().for_each(|cause| tracing::error!(cause, "a tool failed"));
                Ok(CallToolResult::error(blocks(problem.to_string(), &problem)).into())
            }
            None => Err(ErrorData::internal_error("the call was cancelled", None)),
        }
    }
}

fn tool<Input: ToSchema, Output: ToSchema>(name: &'static str, description: &'static str) -> Tool {
    Tool::new(name, description, schema::standalone::<Input>())
        .with_raw_output_schema(schema::standalone::<Output>().into())
        .with_annotations(ToolAnnotations::new().read_only(true).open_world(false))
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

fn readable(refereed: &Refereed) -> String {
    let board = render::text(refereed.view(), &TextLook { style: TextStyle::Ascii, ..TextLook::default() });
    format!("{board}Moves so far: \"{}\"\n", notation::write_moves(&refereed.game))
}
