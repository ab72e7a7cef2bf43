//! The things that lie on a board, and how each is drawn.

use tiny_skia::Transform;

use super::Colour;
use super::digits::digit;
use super::shape::{CELL, Drawing, Point};
use super::theme::Palette;
use crate::engine::rules::{Column, Side};

/// A piece looks the same wherever it lies, and stays within the cells of its [reach](Self::reach).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Piece {
    /// The number under a column.
    Label(Column),
    /// The gold band from one disc of a winning line to the next.
    Band {
        right: i8,
        down: i8,
    },
    /// The gold around a disc of a winning line.
    Halo,
    Hole,
    /// A bystander is no part of the line that won, and fades.
    Disc {
        side: Side,
        is_last: bool,
        is_bystander: bool,
    },
    /// A disc that is yet to be played, in its hole.
    Ghost {
        side: Side,
        number: u8,
    },
    /// A ring that points at a cell.
    Mark,
}

/// The light comes from above, so a disc's face sits this much higher than its edge, and a hole's floor lower.
const RELIEF: f32 = 1.5;

impl Piece {
    /// How many cells further right and down it extends.
    pub(super) const fn reach(self) -> (i8, i8) {
        if let Self::Band { right, down } = self { (right, down) } else { (0, 0) }
    }

    pub(super) fn draw(self, drawing: &mut Drawing, centre @ (x, y): Point, palette: &Palette) {
        match self {
            Self::Label(column) => numeral(drawing, column.number() as u8, (x, y + 2.0), palette.numbers, 5.0),
            Self::Band { right, down } => {
                let next = (x + CELL * f32::from(right), y + CELL * f32::from(down));
                drawing.polygon(&[centre, next], Colour::GOLD, Some(34.0));
            }
            Self::Halo => drawing.circle(centre, 47.0, Colour::GOLD, None),
            Self::Hole => {
                drawing.circle(centre, 41.0, palette.shadow, None);
                drawing.circle((x, y + RELIEF), 39.0, palette.page, None);
            }
            Self::Disc { side, is_last, is_bystander } => {
                let colour = palette.disc(side);
                let face = colour.towards(palette.board, if is_bystander { 35 } else { 0 });
                // A dark disc needs a light edge to stand out from the board.
                let edge = face.towards(if colour.luminance() < 8 { Colour::WHITE } else { palette.shadow }, 38);
                let raised = (x, y - RELIEF);
                drawing.circle(centre, 41.0, edge, None);
                drawing.circle(raised, 38.5, face, None);
                let highlight = if colour.luminance() < 50 { Colour::WHITE } else { palette.shadow };
                let ink = if is_last { highlight } else { edge };
                emblem(drawing, side, raised, ink, Some(6.0));
                if is_last {
                    emblem(drawing, side, raised, ink, None);
                }
            }
            Self::Ghost { side, number } => {
                let (colour, floor) = (palette.disc(side), (x, y + RELIEF));
                let face = colour.towards(palette.page, 62);
                drawing.circle(floor, 39.0, colour, None);
                drawing.circle(floor, 35.0, face, None);
                numeral(drawing, number, floor, face.ink(), 6.0);
            }
            Self::Mark => {
                // The dark band parts it from a disc of any colour.
                drawing.circle(centre, 41.5, palette.shadow, Some(11.0));
                drawing.circle(centre, 43.0, Colour::GREEN, Some(8.0));
            }
        }
    }
}

/// Red carries a ring and blue a diamond, so that colour is not all that tells them apart.
fn emblem(drawing: &mut Drawing, side: Side, (x, y): Point, ink: Colour, pen: Option<f32>) {
    match side {
        Side::Red => drawing.circle((x, y), 18.0, ink, pen),
        Side::Blue => drawing.polygon(&[(x, y - 21.0), (x + 21.0, y), (x, y + 21.0), (x - 21.0, y)], ink, pen),
    }
}

/// A number below 100, around a point.
fn numeral(drawing: &mut Drawing, number: u8, (x, y): Point, ink: Colour, pen: f32) {
    let digits: &[_] = if number < 10 { &[(number, -10.0)] } else { &[(number / 10, -24.0), (number % 10, 3.0)] };
    for &(figure, right) in digits {
        let place = Transform::from_translate(x + right, y - 16.0);
        drawing.path(digit(figure).and_then(|path| path.transform(place)), ink, Some(pen));
    }
}
