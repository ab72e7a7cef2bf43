use tiny_skia::{Path, PathSegment};

use super::footer::Line;
use super::scene::Stage;
use super::shape::{Outline, Shape};
use super::{Caption, Look, View};
use crate::engine::language::Message;

/// A picture of a position as an SVG document.
///
/// ```
/// use fourinarow::{render::{self, Look}, rules::Game};
///
/// assert!(render::svg(&"4453".parse::<Game>()?, Look::default()).starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn svg(view: impl Into<View>, look: Look) -> String {
    captioned_svg(view, look, &Caption::default())
}

/// The same as [`svg`], with names and a language for its caption.
pub fn captioned_svg(view: impl Into<View>, look: Look, caption: &Caption) -> String {
    let view = view.into();
    let stage = Stage::new(view.position.size(), look);
    let (width, height) = stage.pixels();
    let scale = stage.scale();
    let page = stage.palette.page;
    let height = height + stage.footer_pixels(&view);
    let title = escaped(&[caption.language.say(&Message::new("caption-title")), caption.in_full(&view)].join(" "));
    let footer = view.match_state.map(|_| footer(&stage, &view, caption)).unwrap_or_default();
    let shapes = stage.drawing(&view).0.iter().map(element).collect::<String>();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="{page}"/>
<g transform="scale({scale})" stroke-linecap="round" stroke-linejoin="round">
{shapes}{footer}</g>
</svg>
"#
    )
}

/// The viewer draws the words with its own fonts, so a name can be in any script.
fn footer(stage: &Stage, view: &View, caption: &Caption) -> String {
    let text = |line: &Line| {
        // The font is not known here, so these widths are generous guesses. Wide scripts and emoji begin at U+1100.
        let width = |it: char| {
            if it >= '\u{1100}' {
                1.3
            } else if it.is_uppercase() {
                0.9
            } else {
                0.6
            }
        };
        let size = line.font_size(line.text.chars().map(width).sum());
        let (x, y) = line.start;
        format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size:.1}\">{}</text>\n", escaped(&line.text))
    };
    let top = stage.pixels().1 as f32 / stage.scale();
    let ink = stage.palette.numbers;
    let discs: String = stage.footer_discs().0.iter().map(element).collect();
    let lines: String = stage.footer_lines(view, caption).iter().map(text).collect();
    format!("<g transform=\"translate(0 {top})\" font-family=\"sans-serif\" fill=\"{ink}\">\n{discs}{lines}</g>\n")
}

/// Text as the content of an element. XML has no way to write U+FFFE or U+FFFF.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(['\u{fffe}', '\u{ffff}'], "")
}

fn element(Shape { outline, colour, pen }: &Shape) -> String {
    let paint = match pen {
        Some(width) => format!(r#"fill="none" stroke="{colour}" stroke-width="{width}""#),
        None => format!(r#"fill="{colour}""#),
    };
    match outline {
        Outline::Circle { x, y, radius } => format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {paint}/>\n"),
        Outline::Path(path) => format!("<path d=\"{}\" {paint}/>\n", path_data(path)),
    }
}

fn path_data(path: &Path) -> String {
    let command = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{} {}", to.x, to.y),
        PathSegment::LineTo(to) => format!("L{} {}", to.x, to.y),
        PathSegment::QuadTo(a, to) => format!("Q{} {} {} {}", a.x, a.y, to.x, to.y),
        PathSegment::CubicTo(a, b, to) => format!("C{} {} {} {} {} {}", a.x, a.y, b.x, b.y, to.x, to.y),
        PathSegment::Close => "Z".to_owned(),
    };
    path.segments().map(command).collect()
}
