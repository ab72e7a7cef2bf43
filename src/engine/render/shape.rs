//! The few kinds of shape that both the SVG and the raster writers can draw. Lengths are in hundredths of a cell.

use tiny_skia::{Path, PathBuilder};

use super::Colour;

pub(super) const CELL: f32 = 100.0;

/// How far right and down of the picture's corner.
pub(super) type Point = (f32, f32);

#[derive(Debug)]
pub(super) enum Outline {
    Circle { x: f32, y: f32, radius: f32 },
    Path(Path),
}

#[derive(Debug)]
pub(super) struct Shape {
    pub(super) outline: Outline,
    pub(super) colour: Colour,
    /// The width of a round pen; with `None` the outline is filled.
    pub(super) pen: Option<f32>,
}

/// Shapes from the back to the front.
#[derive(Debug, Default)]
pub(super) struct Drawing(pub(super) Vec<Shape>);

impl Drawing {
    pub(super) fn circle(&mut self, (x, y): Point, radius: f32, colour: Colour, pen: Option<f32>) {
        self.0.push(Shape { outline: Outline::Circle { x, y, radius }, colour, pen });
    }

    pub(super) fn polygon(&mut self, corners: &[Point], colour: Colour, pen: Option<f32>) {
        let mut path = PathBuilder::new();
        for &(x, y) in corners {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.close();
        self.path(path.finish(), colour, pen);
    }

    pub(super) fn path(&mut self, path: Option<Path>, colour: Colour, pen: Option<f32>) {
        self.0.extend(path.map(|path| Shape { outline: Outline::Path(path), colour, pen }));
    }
}
