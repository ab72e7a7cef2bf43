//! The things that lie on a board, and how each is drawn.

use tiny_skia::Transform;

use super::digits::digit;
use super::shape::{CELL, Drawing, Point};
use super::theme::{Colour, Palette, disc_colour};
use crate::rules::{Column, Side};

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
            Self::Label(column) => {
                let place = Transform::from_translate(x - 10.0, y - 14.0);
                drawing.path(digit(column).and_then(|path| path.transform(place)), palette.numbers, Some(5.0));
            }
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
                let face = disc_colour(side).towards(palette.board, if is_bystander { 35 } else { 0 });
                let edge = face.towards(palette.shadow, 38);
                let raised = (x, y - RELIEF);
                drawing.circle(centre, 41.0, edge, None);
                drawing.circle(raised, 38.5, face, None);
                let ink = if is_last { Colour::WHITE } else { edge };
                emblem(drawing, side, raised, ink, Some(6.0));
                if is_last {
                    emblem(drawing, side, raised, ink, None);
                }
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
