//! Choosing the colours that a byte can name.
//!
//! A picture is a few flat colours, and the blends along their edges. Quantisers for photographs shift the flat ones,
//! which must stay exactly as an app gave them.

use std::cmp::Reverse;
use std::collections::HashMap;

use tiny_skia::Pixmap;

/// The byte that names no colour, for a pixel that a frame leaves as it was.
pub(super) const TRANSPARENT: u8 = 0;

/// This many colours with the longest runs are always kept. A picture has far fewer flat colours than that.
const FLATTEST: usize = 64;

type Rgba = [u8; 4];

pub(super) struct Swatches {
    /// The colours of the bytes after [`TRANSPARENT`].
    chosen: Vec<Rgba>,
    bytes: HashMap<Rgba, u8>,
}

/// A colour of the picture, and the nearest that has been chosen so far.
struct Wanted {
    colour: Rgba,
    byte: u8,
    error: u32,
}

impl Swatches {
    /// The flattest colours, and then again and again the one that is furthest from all those chosen.
    pub(super) fn of(tiles: &[Pixmap]) -> Self {
        let mut longest = HashMap::<_, usize>::new();
        for run in tiles.iter().flat_map(runs) {
            let length = longest.entry(run[0]).or_default();
            *length = run.len().max(*length);
        }
        let mut longest = Vec::from_iter(longest);
        longest.sort_unstable_by_key(|&(colour, length)| (Reverse(length), colour));
        let mut wanted: Vec<_> =
            longest.into_iter().map(|(colour, _)| Wanted { colour, byte: TRANSPARENT, error: u32::MAX }).collect();

        let mut chosen = Vec::new();
        for byte in (TRANSPARENT + 1..=u8::MAX).take(wanted.len()) {
            let next = match chosen.len() {
                rank @ ..FLATTEST => wanted.get(rank),
                _ => wanted.iter().max_by_key(|it| it.error),
            };
            let Some(&Wanted { colour, .. }) = next else { break };
            chosen.push(colour);
            for wanted in &mut wanted {
                let error = distance(wanted.colour, colour);
                if error < wanted.error {
                    (wanted.byte, wanted.error) = (byte, error);
                }
            }
        }
        Self { chosen, bytes: wanted.into_iter().map(|it| (it.colour, it.byte)).collect() }
    }

    /// A byte for each pixel of one of the tiles.
    pub(super) fn index(&self, tile: &Pixmap) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(tile.pixels().len());
        for run in runs(tile) {
            bytes.resize(bytes.len() + run.len(), self.bytes[&run[0]]);
        }
        bytes
    }

    /// Red, green and blue for each byte in turn.
    pub(super) fn table(&self) -> Vec<u8> {
        [Rgba::default()].iter().chain(&self.chosen).flat_map(|&[red, green, blue, _]| [red, green, blue]).collect()
    }
}

fn runs(tile: &Pixmap) -> impl Iterator<Item = &[Rgba]> {
    tile.data().as_chunks().0.chunk_by(PartialEq::eq)
}

fn distance(one: Rgba, other: Rgba) -> u32 {
    (0..3).map(|channel| u32::from(one[channel].abs_diff(other[channel])).pow(2)).sum()
}
