use tiny_skia::{Path, PathSegment};

use super::scene::Stage;
use super::shape::{Outline, Shape};
use super::text::{SIDES, caption};
use super::{Look, View};

/// A picture of a position as an SVG document. It holds no text from the user.
///
/// ```
/// use fourinarow::{render::{self, Look}, rules::Game};
///
/// assert!(render::svg(&"4453".parse::<Game>()?, Look::default()).starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn svg(view: impl Into<View>, look: Look) -> String {
    let view = view.into();
    let stage = Stage::new(view.position.size(), look);
    let ((width, height), scale, page) = (stage.pixels(), stage.scale(), stage.palette.page);
    let title = caption(&view, SIDES);
    let shapes = stage.drawing(&view).0.iter().map(element).collect::<String>();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>Four in a Row. {title}</title>
<rect width="{width}" height="{height}" fill="{page}"/>
<g transform="scale({scale})" stroke-linecap="round" stroke-linejoin="round">
{shapes}</g>
</svg>
"#
    )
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
