//! The strip under the image of a match: a line for each player, and a line that says how the match stands.

use tiny_skia::Transform;

use super::piece::Piece;
use super::scene::Stage;
use super::shape::{Drawing, Outline, Point};
use super::{Caption, View};
use crate::engine::rules::Side;

const LINE_HEIGHT: f32 = 50.0;
const FONT_SIZE: f32 = 32.0;

/// A longer name is cut, since it would have to be drawn too small to read.
const LONGEST_NAME: usize = 24;

/// One line of the strip. Its lengths count from the strip's top left corner.
pub(super) struct Line {
    pub(super) text: String,
    /// The left end of the baseline.
    pub(super) start: Point,
    /// How wide it may be.
    room: f32,
}

impl Line {
    /// The font size at which the text fits, given its width at a font size of 1.
    pub(super) fn font_size(&self, width: f32) -> f32 {
        FONT_SIZE.min(self.room / width)
    }
}

impl Stage {
    /// The strip's height in pixels. Only a match has one.
    pub(super) fn footer_pixels(&self, view: &View) -> u32 {
        view.match_state.map_or(0, |_| (3.3 * LINE_HEIGHT * self.scale()).round() as u32)
    }

    /// Red's name, blue's name, and how the match stands.
    pub(super) fn footer_lines(&self, view: &View, caption: &Caption) -> [Line; 3] {
        let [red, blue] = Side::ALL.map(|side| shortened(caption.name(side)));
        let state =
            Caption { red_name: Some(red.clone()), blue_name: Some(blue.clone()), ..caption.clone() }.in_brief(view);
        let right = self.pixels().0 as f32 / self.scale() - Self::INSET;
        [(red, 0.0, LINE_HEIGHT), (blue, 1.0, LINE_HEIGHT), (state, 2.0, 0.0)].map(|(text, line, indent)| {
            let left = Self::INSET + indent;
            Line { text, start: (left, (line + 0.72) * LINE_HEIGHT), room: right - left }
        })
    }

    /// A small disc in front of each name.
    pub(super) fn footer_discs(&self) -> Drawing {
        const SHRINK: f32 = 0.48;
        let mut drawing = Drawing::default();
        for (side, line) in [(Side::Red, 0.5), (Side::Blue, 1.5)] {
            let centre = ((Self::INSET + 20.0) / SHRINK, line * LINE_HEIGHT / SHRINK);
            Piece::Disc { side, is_last: false, is_bystander: false }.draw(&mut drawing, centre, &self.palette);
        }
        for shape in &mut drawing.0 {
            shape.pen = shape.pen.map(|width| width * SHRINK);
            match &mut shape.outline {
                Outline::Circle { x, y, radius } => [x, y, radius].into_iter().for_each(|length| *length *= SHRINK),
                Outline::Path(path) => {
                    *path = path.clone().transform(Transform::from_scale(SHRINK, SHRINK)).expect("it stays finite");
                }
            }
        }
        drawing
    }
}

fn shortened(name: String) -> String {
    if name.chars().count() <= LONGEST_NAME {
        name
    } else {
        name.chars().take(LONGEST_NAME - 1).chain(['…']).collect()
    }
}
