//! What a picture shows: a board, and pieces that each lie at a spot on it.

use super::piece::Piece;
use super::shape::{CELL, Drawing, Point};
use super::theme::Palette;
use super::{Look, View};
use crate::engine::rules::{Cell, Size};

const MARGIN: f32 = 25.0;
const RIM: f32 = 12.0;
const NUMBERS_HEIGHT: f32 = 51.0;

/// A square of the picture, counted from the left and from the top. The cells begin at 1, and the frame is around them.
pub(super) type Spot = (i8, i8);

/// What all the pictures of one game share.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stage {
    pub(super) size: Size,
    pub(super) palette: Palette,
    pub(super) cell_px: u32,
}

impl Stage {
    /// From the picture's corner to that of its first cell.
    pub(super) const INSET: f32 = MARGIN + RIM;

    pub(super) fn new(size: Size, look: Look) -> Self {
        let cell_px = look.cell_px.clamp(*Look::CELL_PX.start(), *Look::CELL_PX.end());
        let usual = look.theme.palette();
        let palette = Palette { red: look.red.unwrap_or(usual.red), blue: look.blue.unwrap_or(usual.blue), ..usual };
        Self { size, palette, cell_px }
    }

    /// Pixels to a unit of length.
    pub(super) fn scale(&self) -> f32 {
        self.cell_px as f32 / CELL
    }

    /// The width and height in pixels.
    pub(super) fn pixels(&self) -> (u32, u32) {
        let (width, height) = self.board_extent();
        let pixels = |length: f32| ((length + 2.0 * MARGIN) * self.scale()).round() as u32;
        (pixels(width), pixels(height + NUMBERS_HEIGHT))
    }

    /// All of a picture but the page behind it.
    pub(super) fn drawing(&self, view: &View) -> Drawing {
        let mut drawing = self.board();
        for (piece, spot) in pieces(view) {
            piece.draw(&mut drawing, centre(spot), &self.palette);
        }
        drawing
    }

    /// The board before any hole is cut in it.
    pub(super) fn board(&self) -> Drawing {
        const CORNER: f32 = 36.0;
        let (width, height) = self.board_extent();
        let (left, right) = (MARGIN + CORNER, MARGIN + width - CORNER);
        let mut drawing = Drawing::default();
        // A rectangle, outlined with a thick round pen, has round corners.
        for (drop, colour) in [(7.0, self.palette.shadow), (0.0, self.palette.board)] {
            let top = MARGIN + CORNER + drop;
            let bottom = MARGIN + height - CORNER + drop;
            let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
            drawing.polygon(&corners, colour, Some(2.0 * CORNER));
            drawing.polygon(&corners, colour, None);
        }
        drawing
    }

    fn board_extent(&self) -> (f32, f32) {
        (self.size.columns() as f32 * CELL + 2.0 * RIM, self.size.rows() as f32 * CELL + 2.0 * RIM)
    }
}

pub(super) fn spot(cell: Cell, size: Size) -> Spot {
    (cell.column.number() as i8, (size.rows() + 1 - cell.row) as i8)
}

pub(super) fn centre((x, y): Spot) -> Point {
    let along = |spots: i8| Stage::INSET + CELL * (f32::from(spots) - 0.5);
    (along(x), along(y))
}

/// From the back to the front.
pub(super) fn pieces(view: &View) -> Vec<(Piece, Spot)> {
    let size = view.position.size();
    let winning: Vec<_> = view.position.winning_cells().map(|cell| spot(cell, size)).collect();
    let mut pieces = Vec::new();
    for column in size.each_column() {
        pieces.push((Piece::Label(column), spot(Cell { column, row: 0 }, size)));
    }
    for &(x, y) in &winning {
        for (right, down) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let is_winning = |steps: i8| winning.contains(&(x + steps * right, y + steps * down));
            // Some four in a row hold both this disc and the next.
            if (-2..=0).any(|first| (first..first + 4).all(is_winning)) {
                pieces.push((Piece::Band { right, down }, (x, y)));
            }
        }
    }
    for cell in size.each_cell() {
        let spot = spot(cell, size);
        let is_winning = winning.contains(&spot);
        if is_winning {
            pieces.push((Piece::Halo, spot));
        }
        let is_last = view.last == Some(cell);
        let is_bystander = !is_winning && !winning.is_empty();
        let disc = view.position.disc_at(cell).map(|side| Piece::Disc { side, is_last, is_bystander });
        pieces.push((disc.unwrap_or(Piece::Hole), spot));
    }
    let mut position = view.position;
    for (number, column) in (1..).zip(view.line()) {
        let cell = Cell { column, row: position.height(column) + 1 };
        pieces.push((Piece::Ghost { side: position.turn(), number }, spot(cell, size)));
        position = position.after(column).expect("a view holds only a legal line");
    }
    for cell in view.marks() {
        pieces.push((Piece::Mark, spot(cell, size)));
    }
    pieces
}
