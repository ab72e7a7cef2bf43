//! Cutting a picture into a tile for each spot, and painting one.

use std::ops::Range;

use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use crate::engine::render::piece::Piece;
use crate::engine::render::scene::{self, Spot, Stage};
use crate::engine::render::shape::{Drawing, Outline};
use crate::engine::render::{Colour, View};

/// All that decides the pixels at a spot. A cell is a whole number of pixels wide, so equal tiles look the same.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Tile {
    /// The first spot where the bare board looks as it does here.
    ground: Spot,
    /// The pieces that reach it, from the back, and how far away each lies.
    pieces: Vec<(Piece, Spot)>,
}

/// The ground of every cell.
const PLAIN_BOARD: Spot = (1, 1);

impl Tile {
    /// A picture's tiles, in the order of [`Stage::spots`].
    pub(super) fn cut(stage: &Stage, view: &View) -> Vec<Self> {
        let mut tiles: Vec<_> = stage.spots().map(|it| Self { ground: stage.ground(it), pieces: Vec::new() }).collect();
        let across = stage.size.columns() + 2;
        for (piece, (x, y)) in scene::pieces(view) {
            let (right, down) = piece.reach();
            for (right, down) in (0..=right).flat_map(|right| (down.min(0)..=down.max(0)).map(move |it| (right, it))) {
                tiles[(y + down) as usize * across + (x + right) as usize].pieces.push((piece, (-right, -down)));
            }
        }
        tiles
    }

    pub(super) fn paint(&self, stage: &Stage) -> Option<Pixmap> {
        let (behind, mut drawing) = match self.ground {
            PLAIN_BOARD => (stage.palette.board, Drawing::default()),
            _ => (stage.palette.page, stage.board()),
        };
        let (x, y) = self.ground;
        for &(piece, (right, down)) in &self.pieces {
            piece.draw(&mut drawing, scene::centre((x + right, y + down)), &stage.palette);
        }
        paint(&drawing, behind, stage.scale(), stage.area(self.ground))
    }
}

impl Stage {
    /// Row by row from the top, the frame included.
    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let columns = self.size.columns() as i8;
        let rows = self.size.rows() as i8;
        (0..=rows + 1).flat_map(move |y| (0..=columns + 1).map(move |x| (x, y)))
    }

    /// A spot's pixels, across and down.
    pub(super) fn area(&self, (x, y): Spot) -> (Range<u32>, Range<u32>) {
        let inset = (Self::INSET * self.scale()).round() as u32;
        let span = |spot: u32, all: u32| {
            let end = inset + spot * self.cell_px;
            end.saturating_sub(self.cell_px)..end.min(all)
        };
        let (width, height) = self.pixels();
        (span(x as u32, width), span(y as u32, height))
    }

    fn ground(&self, (x, y): Spot) -> Spot {
        let columns = self.size.columns() as i8;
        let rows = self.size.rows() as i8;
        if (1..=columns).contains(&x) && (1..=rows).contains(&y) {
            return PLAIN_BOARD;
        }
        // The frame is straight, but for its corners, whose curves reach along the outermost cells.
        let along = |spot, cells| if (2..cells).contains(&spot) { 2 } else { spot };
        (along(x, columns), along(y, rows))
    }
}

/// The part of a drawing that lies in an area of pixels.
pub(super) fn paint(
    drawing: &Drawing,
    behind: Colour,
    scale: f32,
    (across, down): (Range<u32>, Range<u32>),
) -> Option<Pixmap> {
    let mut pixmap = Pixmap::new(across.end - across.start, down.end - down.start)?;
    pixmap.fill(opaque(behind));
    let place = Transform::from_scale(scale, scale).post_translate(-(across.start as f32), -(down.start as f32));
    for shape in &drawing.0 {
        let path = match &shape.outline {
            &Outline::Circle { x, y, radius } => &PathBuilder::from_circle(x, y, radius)?,
            Outline::Path(path) => path,
        };
        let mut paint = Paint::default();
        paint.set_color(opaque(shape.colour));
        match shape.pen {
            Some(width) => {
                let pen = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
                pixmap.stroke_path(path, &paint, &pen, place, None);
            }
            None => pixmap.fill_path(path, &paint, FillRule::Winding, place, None),
        }
    }
    Some(pixmap)
}

fn opaque(colour: Colour) -> Color {
    let [red, green, blue] = colour.channels();
    Color::from_rgba8(red, green, blue, u8::MAX)
}
