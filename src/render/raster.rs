//! PNG pictures and GIF replays.

use std::time::Duration;

use tiny_skia::{Color, FillRule, IntRect, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::scene::{CELL, Outline, Scene};
use super::theme::Colour;
use super::{Look, View};
use crate::budget::{Budget, Exhausted};
use crate::rules::{Cell, Game, Position};

/// Why a picture was not made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RasterError {
    /// It would have no pixels.
    #[error("the picture has no area")]
    NoArea,
    /// The encoder failed.
    #[error("cannot encode the picture: {0}")]
    Encoding(String),
    /// The budget ended first.
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
}

/// A picture of a position as a PNG file.
pub fn png(view: impl Into<View>, look: Look) -> Result<Vec<u8>, RasterError> {
    let scene = Scene::new(view.into(), look);
    paint(&scene, area(&scene, None)?)?.encode_png().map_err(encoding)
}

/// A game as a GIF file, from its empty board on, a move to a frame. It loops, and rests on the last frame.
pub fn gif(game: &Game, look: Look, delay: Duration, budget: &Budget) -> Result<Vec<u8>, RasterError> {
    const REST: Duration = Duration::from_secs(3);
    let after = |(position, column): (Position, _)| {
        let last = Some(Cell { column, row: position.height(column) + 1 });
        Some(View { position: position.after(column).ok()?, last })
    };
    let empty = View { position: Position::begun_by(game.position().first(), game.size()), last: None };
    let (width, height) = Scene::new(empty, look).pixels();
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[]).map_err(encoding)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(encoding)?;

    let mut previous: Option<Cell> = None;
    for view in std::iter::once(empty).chain(game.plies().filter_map(after)) {
        budget.check()?;
        let scene = Scene::new(view, look);
        // Frames are laid over each other, so most need only the new disc and the one that loses its mark.
        let changed = view.last.filter(|_| !view.position.is_over()).map(|last| [last, previous.unwrap_or(last)]);
        let area = area(&scene, changed)?;
        let mut pixels = paint(&scene, area)?.take();
        let mut frame = gif::Frame::from_rgba_speed(area.width() as u16, area.height() as u16, &mut pixels, 10);
        (frame.left, frame.top) = (area.x() as u16, area.y() as u16);
        frame.delay = (if view.position == *game.position() { delay.max(REST) } else { delay }.as_millis() / 10) as u16;
        encoder.write_frame(&frame).map_err(encoding)?;
        previous = view.last;
    }
    encoder.into_inner().map_err(encoding)
}

/// The pixels around two cells, or with `None` the whole picture.
fn area(scene: &Scene, cells: Option<[Cell; 2]>) -> Result<IntRect, RasterError> {
    let (width, height) = scene.pixels();
    let around = |cells: [Cell; 2]| {
        let corners = cells.map(|cell| scene.centre(cell)).map(|(x, y)| (x * scene.scale, y * scene.scale).into());
        let half_cell = CELL * scene.scale / 2.0;
        Rect::from_points(&corners)?.outset(half_cell, half_cell)?.round_out()
    };
    cells.map_or(IntRect::from_xywh(0, 0, width, height), around).ok_or(RasterError::NoArea)
}

fn paint(scene: &Scene, area: IntRect) -> Result<Pixmap, RasterError> {
    let mut pixmap = Pixmap::new(area.width(), area.height()).ok_or(RasterError::NoArea)?;
    pixmap.fill(colour(scene.palette.page));
    let place = Transform::from_scale(scene.scale, scene.scale).post_translate(-area.x() as f32, -area.y() as f32);
    for shape in &scene.shapes {
        let path = match &shape.outline {
            &Outline::Circle { x, y, radius } => &PathBuilder::from_circle(x, y, radius).ok_or(RasterError::NoArea)?,
            Outline::Path(path) => path,
        };
        let mut paint = Paint::default();
        paint.set_color(colour(shape.colour));
        match shape.pen {
            Some(width) => {
                let pen = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
                pixmap.stroke_path(path, &paint, &pen, place, None);
            }
            None => pixmap.fill_path(path, &paint, FillRule::Winding, place, None),
        }
    }
    Ok(pixmap)
}

fn colour(colour: Colour) -> Color {
    let [red, green, blue] = colour.channels();
    Color::from_rgba8(red, green, blue, u8::MAX)
}

fn encoding(error: impl ToString) -> RasterError {
    RasterError::Encoding(error.to_string())
}
