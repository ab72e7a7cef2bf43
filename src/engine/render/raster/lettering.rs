//! Writing a match's footer in a PNG or a GIF, with a small built-in font of Latin, Greek and Cyrillic letters.

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, OutlineBuilder};

use crate::engine::language::Language;
use crate::engine::render::footer::Line;
use crate::engine::render::scene::Stage;
use crate::engine::render::shape::Drawing;
use crate::engine::render::{Caption, View};
use crate::engine::rules::Side;

const FONT: &[u8] = include_bytes!("font/DejaVuSans-subset.ttf");

/// The footer with only the names, and the footer that also says how the match stands.
pub(super) fn footers(stage: &Stage, view: &View, caption: &Caption) -> [Drawing; 2] {
    let font = Font(Face::parse(FONT, 0).expect("the built-in font is valid"));
    let [red_name, blue_name] = Side::ALL.map(|side| font.spell(&caption.given_name(side)?));
    let written = Caption { red_name, blue_name, ..caption.clone() };
    let mut lines = stage.footer_lines(view, &written);
    // An added language may be in a script that the font lacks.
    if lines.iter().any(|line| font.spell(&line.text).is_none()) {
        lines = stage.footer_lines(view, &Caption { language: Language::default(), ..written });
    }
    [&lines[..2], &lines[..]].map(|lines| {
        let mut drawing = stage.footer_discs();
        lines.iter().for_each(|line| drawing.path(font.outline(line), stage.palette.numbers, None));
        drawing
    })
}

struct Font(Face<'static>);

impl Font {
    /// The text without the symbols that the font lacks, such as emoji. `None` if it lacks one of the letters.
    fn spell(&self, text: &str) -> Option<String> {
        let is_known = |&character: &char| self.0.glyph_index(character).is_some();
        let has_every_letter = text.chars().filter(|it| it.is_alphanumeric()).all(|letter| is_known(&letter));
        has_every_letter.then(|| text.chars().filter(is_known).collect())
    }

    fn outline(&self, line: &Line) -> Option<Path> {
        let mut pen = Pen { path: PathBuilder::new(), left: 0.0 };
        for glyph in line.text.chars().filter_map(|character| self.0.glyph_index(character)) {
            self.0.outline_glyph(glyph, &mut pen);
            pen.left += f32::from(self.0.glyph_hor_advance(glyph).unwrap_or(0));
        }
        let em = f32::from(self.0.units_per_em());
        let (scale, (x, y)) = (line.font_size(pen.left / em) / em, line.start);
        // A font's y axis points up.
        pen.path.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, x, y))
    }
}

/// Collects glyphs into one path, each to the right of the one before.
struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
