//! Pictures of a match. Unlike those of a bare position, they name the players and tell how the match really ended.

use actix_web::HttpResponse;
use actix_web::web::{Data, Path};

use super::MatchPath;
use super::rules::{End, State};
use super::stored::{MatchId, Seat, StoredMatch};
use super::watch::current;
use crate::api::operations::pictures::{CellWidth, Delay, delay, look};
use crate::api::{Cost, Lang, MOST_TIME, Result, request};
use crate::engine::Engine;
use crate::engine::language::Message;
use crate::engine::render::{self, Caption, Colour, Look, MatchState, Replay, TextLook, TextStyle, Theme, View};
use crate::engine::rules::Side;
use crate::server::http::Input;
use crate::server::players::Visitor;
use crate::server::scheduler::Scheduler;

request! {
    /// How to write a match.
    MatchTextRequest {
        /// If absent, `emoji`.
        style: Option<TextStyle>,
        /// If absent, `light`.
        theme: Option<Theme>,
        /// The language of the caption: `en`, `es`, `de`, `fr` or `pt`.
        lang: Lang,
    }
}

request! {
    /// How to draw a match.
    MatchPictureRequest {
        /// If absent, `light`.
        theme: Option<Theme>,
        /// The width of a cell in pixels. If absent, 64.
        cell_px: Option<CellWidth>,
        /// Your own colour for red's discs, as 6 or 3 hex digits, such as `ffcc00`.
        red_color: Option<Colour>,
        /// Your own colour for blue's discs.
        blue_color: Option<Colour>,
        /// The language of the caption: `en`, `es`, `de`, `fr` or `pt`.
        lang: Lang,
    }
}

request! {
    /// How to animate a match.
    MatchReplayRequest {
        ..picture: MatchPictureRequest,
        /// The milliseconds between moves. If absent, 600.
        delay_ms: Option<Delay>,
    }
}

impl MatchPictureRequest {
    fn look(&self) -> Look {
        look(self.theme, self.cell_px, self.red_color, self.blue_color)
    }
}

impl StoredMatch {
    fn picture_state(&self) -> MatchState {
        match self.play.state {
            State::Waiting { .. } => MatchState::Waiting,
            State::Finished { end: End::Resigned, winner: Some(winner) } => MatchState::Resigned(winner.opponent()),
            State::Finished { end: End::Timeout, winner: Some(winner) } => MatchState::OutOfTime(winner.opponent()),
            State::ABANDONED => MatchState::CalledOff,
            State::Playing { .. } | State::Finished { .. } => MatchState::OnTheBoard,
        }
    }

    fn view(&self) -> View {
        View::from(&self.play.game).with_match_state(self.picture_state())
    }

    fn caption(&self, lang: &Lang, engine: &Engine) -> Caption {
        let language = lang.language(engine);
        let [red_name, blue_name] = Side::ALL.map(|side| match self.seat(side) {
            seat @ Seat::Player(seated) if seat.can_play() => Some(seated.name.clone()),
            Seat::Engine(_) => Some(language.say(&Message::new("caption-computer"))),
            _ => None,
        });
        Caption { red_name, blue_name, language }
    }
}

async fn draw(
    (visitor, scheduler, path): (Visitor, Data<Scheduler>, Path<MatchPath>),
    media_type: &str,
    cost: Cost,
    draw: impl FnOnce(&StoredMatch, &Engine) -> Result<Vec<u8>> + Send + 'static,
) -> Result<HttpResponse> {
    let stored = current(&visitor.database, MatchId::new(&path.id)?).await?;
    let bytes = scheduler.run(visitor.caller.client, cost, MOST_TIME, move |engine| draw(&stored, engine)).await??;
    Ok(HttpResponse::Ok().content_type(media_type).body(bytes))
}

/// Write a match as text
///
/// The board, with the players' names and whose turn it is or how the match ended. It needs no token.
#[utoipa::path(get, path = "/v1/matches/{id}/board.txt", tag = "matches", params(MatchPath),
    responses((status = 200, description = "The board", body = String, content_type = "text/plain")))]
pub(super) async fn match_text(
    visitor: Visitor,
    scheduler: Data<Scheduler>,
    path: Path<MatchPath>,
    Input(request): Input<MatchTextRequest>,
) -> Result<HttpResponse> {
    draw((visitor, scheduler, path), "text/plain; charset=utf-8", Cost::Trivial, move |stored, engine| {
        let Caption { red_name, blue_name, language } = stored.caption(&request.lang, engine);
        let style = request.style.unwrap_or_default();
        let theme = request.theme.unwrap_or_default();
        let look = TextLook { style, theme, red_name, blue_name, language, ..TextLook::default() };
        Ok(render::text(stored.view(), &look).into())
    })
    .await
}

/// The bytes of an image.
#[derive(utoipa::ToSchema)]
#[schema(value_type = String, format = Binary)]
struct Image(#[expect(dead_code, reason = "it only describes a reply")] Vec<u8>);

/// Draw a match as SVG
///
/// The board, with the players' names and whose turn it is or how the match ended. It needs no token.
#[utoipa::path(get, path = "/v1/matches/{id}/board.svg", tag = "matches", params(MatchPath),
    responses((status = 200, description = "The board", body = inline(Image), content_type = "image/svg+xml")))]
pub(super) async fn match_svg(
    visitor: Visitor,
    scheduler: Data<Scheduler>,
    path: Path<MatchPath>,
    Input(request): Input<MatchPictureRequest>,
) -> Result<HttpResponse> {
    draw((visitor, scheduler, path), "image/svg+xml", Cost::Trivial, move |stored, engine| {
        Ok(render::captioned_svg(stored.view(), request.look(), &stored.caption(&request.lang, engine)).into())
    })
    .await
}

/// Draw a match as PNG
///
/// The same picture as the SVG, in the format that chat apps embed.
#[utoipa::path(get, path = "/v1/matches/{id}/board.png", tag = "matches", params(MatchPath),
    responses((status = 200, description = "The board", body = inline(Image), content_type = "image/png")))]
pub(super) async fn match_png(
    visitor: Visitor,
    scheduler: Data<Scheduler>,
    path: Path<MatchPath>,
    Input(request): Input<MatchPictureRequest>,
) -> Result<HttpResponse> {
    draw((visitor, scheduler, path), "image/png", Cost::Short, move |stored, engine| {
        Ok(render::captioned_png(stored.view(), request.look(), &stored.caption(&request.lang, engine))?)
    })
    .await
}

/// Animate a match as GIF
///
/// One frame for each move, with the players' names. The last frame tells how the match stands.
#[utoipa::path(get, path = "/v1/matches/{id}/replay.gif", tag = "matches", params(MatchPath),
    responses((status = 200, description = "The replay", body = inline(Image), content_type = "image/gif")))]
pub(super) async fn match_gif(
    visitor: Visitor,
    scheduler: Data<Scheduler>,
    path: Path<MatchPath>,
    Input(MatchReplayRequest { picture, delay_ms }): Input<MatchReplayRequest>,
) -> Result<HttpResponse> {
    draw((visitor, scheduler, path), "image/gif", Cost::Medium, move |stored, engine| {
        let replay =
            Replay::from(&stored.play.game).with_match(stored.picture_state(), stored.caption(&picture.lang, engine));
        Ok(replay.gif(picture.look(), delay(delay_ms), &engine.budget())?)
    })
    .await
}
