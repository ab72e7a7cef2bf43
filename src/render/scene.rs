//! What a picture shows, as shapes that both the SVG and the raster writers can draw.

use tiny_skia::{Path, PathBuilder, Transform};

use super::digits::digit;
use super::theme::{Colour, Palette, disc_colour};
use super::{Look, View};
use crate::rules::{Cell, Side, Size};

/// Lengths are in hundredths of a cell.
pub(super) const CELL: f32 = 100.0;
const MARGIN: f32 = 25.0;
const RIM: f32 = 12.0;
const NUMBERS_HEIGHT: f32 = 51.0;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Outline {
    Circle { x: f32, y: f32, radius: f32 },
    Path(Path),
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Shape {
    pub(super) outline: Outline,
    pub(super) colour: Colour,
    /// The width of a round pen; with `None` the outline is filled.
    pub(super) pen: Option<f32>,
}

#[derive(Debug)]
pub(super) struct Scene {
    size: Size,
    pub(super) palette: Palette,
    /// From the back to the front.
    pub(super) shapes: Vec<Shape>,
    /// Pixels to a unit of length.
    pub(super) scale: f32,
}

impl Scene {
    pub(super) fn new(view: View, look: Look) -> Self {
        let size = view.position.size();
        let scale = look.cell_px.clamp(*Look::CELL_PX.start(), *Look::CELL_PX.end()) as f32 / CELL;
        let mut scene = Self { size, palette: look.theme.palette(), shapes: Vec::new(), scale };
        let winning: Vec<_> = view.position.winning_cells().collect();
        scene.add_board();
        scene.add_winning_band(&winning);
        for cell in size.each_cell() {
            match view.position.disc_at(cell) {
                None => scene.add_hole(cell),
                Some(side) => {
                    let is_bystander = !winning.is_empty() && !winning.contains(&cell);
                    scene.add_disc(cell, side, view.last == Some(cell), is_bystander);
                }
            }
        }
        scene
    }

    /// The width and height in pixels.
    pub(super) fn pixels(&self) -> (u32, u32) {
        let (width, height) = self.board_extent();
        let pixels = |length: f32| ((length + 2.0 * MARGIN) * self.scale).round() as u32;
        (pixels(width), pixels(height + NUMBERS_HEIGHT))
    }

    pub(super) fn centre(&self, cell: Cell) -> (f32, f32) {
        let along = |cells: usize| MARGIN + RIM + CELL * (cells as f32 + 0.5);
        (along(cell.column.index()), along(self.size.rows() - cell.row))
    }

    fn board_extent(&self) -> (f32, f32) {
        (self.size.columns() as f32 * CELL + 2.0 * RIM, self.size.rows() as f32 * CELL + 2.0 * RIM)
    }

    fn add_board(&mut self) {
        const CORNER: f32 = 36.0;
        let (width, height) = self.board_extent();
        let (left, right) = (MARGIN + CORNER, MARGIN + width - CORNER);
        // A rectangle, outlined with a thick round pen, has round corners.
        for (drop, colour) in [(7.0, self.palette.shadow), (0.0, self.palette.board)] {
            let (top, bottom) = (MARGIN + CORNER + drop, MARGIN + height - CORNER + drop);
            let outline = polygon(&[(left, top), (right, top), (right, bottom), (left, bottom)]);
            self.add_path(outline.clone(), colour, Some(2.0 * CORNER));
            self.add_path(outline, colour, None);
        }
        for column in self.size.each_column() {
            let (x, _) = self.centre(Cell { column, row: 1 });
            let place = Transform::from_translate(x - 10.0, MARGIN + height + 24.0);
            self.add_path(digit(column).and_then(|path| path.transform(place)), self.palette.numbers, Some(5.0));
        }
    }

    /// A gold band behind each line.
    fn add_winning_band(&mut self, winning: &[Cell]) {
        for (&from, &to) in winning.iter().flat_map(|from| winning.iter().map(move |to| (from, to))) {
            let (across, up) =
                (to.column.index() as isize - from.column.index() as isize, to.row as isize - from.row as isize);
            let is_winning = |step: isize| {
                let at = (from.column.index() as isize + step * across / 3, from.row as isize + step * up / 3);
                winning.iter().any(|cell| (cell.column.index() as isize, cell.row as isize) == at)
            };
            if matches!((across, up), (0, 3) | (3, -3 | 0 | 3)) && is_winning(1) && is_winning(2) {
                self.add_path(polygon(&[self.centre(from), self.centre(to)]), Colour::GOLD, Some(34.0));
            }
        }
        for &cell in winning {
            self.add_circle(self.centre(cell), 47.0, Colour::GOLD, None);
        }
    }

    fn add_hole(&mut self, cell: Cell) {
        let (x, y) = self.centre(cell);
        self.add_circle((x, y), 41.0, self.palette.shadow, None);
        self.add_circle((x, y + 1.5), 39.0, self.palette.page, None);
    }

    /// Red carries a ring and blue a diamond, so that colour is not all that tells them apart.
    fn add_disc(&mut self, cell: Cell, side: Side, is_last: bool, is_bystander: bool) {
        let (x, y) = self.centre(cell);
        let face = disc_colour(side).towards(self.palette.board, if is_bystander { 35 } else { 0 });
        let edge = face.towards(self.palette.shadow, 38);
        self.add_circle((x, y), 41.0, edge, None);
        self.add_circle((x, y - 1.5), 38.5, face, None);
        let y = y - 1.5;
        let mark = if is_last { Colour::WHITE } else { edge };
        for pen in [Some(6.0), None].into_iter().take(if is_last { 2 } else { 1 }) {
            match side {
                Side::Red => self.add_circle((x, y), 18.0, mark, pen),
                Side::Blue => {
                    self.add_path(polygon(&[(x, y - 21.0), (x + 21.0, y), (x, y + 21.0), (x - 21.0, y)]), mark, pen)
                }
            }
        }
    }

    fn add_circle(&mut self, (x, y): (f32, f32), radius: f32, colour: Colour, pen: Option<f32>) {
        self.shapes.push(Shape { outline: Outline::Circle { x, y, radius }, colour, pen });
    }

    fn add_path(&mut self, path: Option<Path>, colour: Colour, pen: Option<f32>) {
        self.shapes.extend(path.map(|path| Shape { outline: Outline::Path(path), colour, pen }));
    }
}

fn polygon(corners: &[(f32, f32)]) -> Option<Path> {
    let (&(x, y), rest) = corners.split_first()?;
    let mut pen = PathBuilder::new();
    pen.move_to(x, y);
    rest.iter().for_each(|&(x, y)| pen.line_to(x, y));
    pen.close();
    pen.finish()
}
