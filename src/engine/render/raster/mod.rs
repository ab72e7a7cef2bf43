//! PNG pictures and GIF replays.
//!
//! A board is a few tiles, repeated. `tile` cuts a picture into them and paints one, `swatches` picks the colours, and
//! `mosaic` lays the tiles out at a byte to a pixel, which also leaves the encoders a quarter of the bytes to compress.

mod lettering;
mod mosaic;
mod swatches;
#[cfg(test)]
mod tests;
mod tile;

use std::time::Duration;

use self::mosaic::Mosaics;
use self::swatches::TRANSPARENT;
use super::scene::Stage;
use super::{Caption, Look, View};
use crate::engine::budget::{Budget, Exhausted};

/// Why a picture was not made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RasterError {
    /// It would have no pixels.
    #[error("the picture has no area")]
    NoArea,
    /// The encoder failed.
    #[error("cannot encode the picture: {0}")]
    Encoding(String),
    /// The budget ended first.
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
}

/// A picture of a position as a PNG file.
pub fn png(view: impl Into<View>, look: Look) -> Result<Vec<u8>, RasterError> {
    captioned_png(view, look, &Caption::default())
}

/// The same as [`png()`], with names and a language for the caption of a [match](View::with_match_state).
///
/// A name with letters that are not Latin, Greek or Cyrillic is replaced by the side's colour. Emoji are left out.
pub fn captioned_png(view: impl Into<View>, look: Look, caption: &Caption) -> Result<Vec<u8>, RasterError> {
    let view = view.into();
    let mosaics = Mosaics::new(Stage::new(view.position.size(), look), &[view], caption)?;
    let patch = mosaics.patch(0);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, patch.width.into(), patch.height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(mosaics.colour_table());
    // Unfiltered, each tile's row repeats the one beside it, which even the quickest search finds.
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_deflate_compression(png::DeflateCompression::Level(1));
    let mut writer = encoder.write_header().map_err(encoding)?;
    writer.write_image_data(&patch.pixels).and_then(|()| writer.finish()).map_err(encoding)?;
    Ok(file)
}

/// A GIF file with a frame for each view. It loops, and rests on the last.
pub(super) fn animate(
    stage: Stage,
    views: &[View],
    caption: &Caption,
    delay: Duration,
    budget: &Budget,
) -> Result<Vec<u8>, RasterError> {
    const REST: Duration = Duration::from_secs(3);
    let mosaics = Mosaics::new(stage, views, caption)?;
    let (width, height) = mosaics.pixels;
    let mut encoder =
        gif::Encoder::new(Vec::new(), width as u16, height as u16, &mosaics.colour_table()).map_err(encoding)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(encoding)?;
    for index in 0..views.len() {
        budget.check()?;
        let patch = mosaics.patch(index);
        let delay = if index + 1 == views.len() { delay.max(REST) } else { delay };
        let frame = gif::Frame {
            left: patch.left,
            top: patch.top,
            width: patch.width,
            height: patch.height,
            buffer: patch.pixels.into(),
            transparent: (index > 0).then_some(TRANSPARENT),
            dispose: gif::DisposalMethod::Keep,
            delay: u16::try_from(delay.as_millis() / 10).unwrap_or(u16::MAX),
            ..gif::Frame::default()
        };
        encoder.write_frame(&frame).map_err(encoding)?;
    }
    encoder.into_inner().map_err(encoding)
}

fn encoding(error: impl ToString) -> RasterError {
    RasterError::Encoding(error.to_string())
}
