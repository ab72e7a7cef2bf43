use actix_web::HttpResponse;
use actix_web::web::Data;
use utoipa::ToSchema;

use crate::api::query::task;
use crate::api::{PictureRequest, ReplayRequest, TextRequest};
use crate::server::http::extract::Input;
use crate::server::http::reply::{Reply, cacheable};
use crate::server::service::{Caller, Service};

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
struct Image(#[expect(dead_code, reason = "it only describes a body")] Vec<u8>);

/// Write a board as text
///
/// Emoji for a chat, ASCII for a terminal, or sentences for a screen reader. The last line tells the last move, and
/// whose turn it is or where the winning line lies.
#[utoipa::path(post, path = "/v1/board.txt", tag = "pictures", request_body = TextRequest,
    responses((status = 200, description = "The board", body = String, content_type = "text/plain")))]
pub(crate) async fn board_text(
    service: Data<Service>,
    caller: Caller,
    Input(request): Input<TextRequest>,
) -> Reply<HttpResponse> {
    Ok(cacheable("text/plain; charset=utf-8", service.answer(request.read()?, &caller).await?.found))
}

/// Draw a board as SVG
///
/// It shows the last move and the winning line, and needs no font.
#[utoipa::path(post, path = "/v1/board.svg", tag = "pictures", request_body = PictureRequest,
    responses((status = 200, description = "The picture", body = inline(Image), content_type = "image/svg+xml")))]
pub(crate) async fn board_svg(
    service: Data<Service>,
    caller: Caller,
    Input(request): Input<PictureRequest>,
) -> Reply<HttpResponse> {
    Ok(cacheable("image/svg+xml", service.answer(request.read(task::Svg)?, &caller).await?.found))
}

/// Draw a board as PNG
///
/// The same picture as the SVG, in the format that chat apps embed.
#[utoipa::path(post, path = "/v1/board.png", tag = "pictures", request_body = PictureRequest,
    responses((status = 200, description = "The picture", body = inline(Image), content_type = "image/png")))]
pub(crate) async fn board_png(
    service: Data<Service>,
    caller: Caller,
    Input(request): Input<PictureRequest>,
) -> Reply<HttpResponse> {
    Ok(cacheable("image/png", service.answer(request.read(task::Png)?, &caller).await?.found))
}

/// Animate a game as GIF
///
/// One frame for each move. It rests on the last, and then begins again.
#[utoipa::path(post, path = "/v1/replay.gif", tag = "pictures", request_body = ReplayRequest,
    responses((status = 200, description = "The animation", body = inline(Image), content_type = "image/gif")))]
pub(crate) async fn replay_gif(
    service: Data<Service>,
    caller: Caller,
    Input(request): Input<ReplayRequest>,
) -> Reply<HttpResponse> {
    Ok(cacheable("image/gif", service.answer(request.read()?, &caller).await?.found))
}
