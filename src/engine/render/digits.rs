//! The digits as pen strokes, so that pictures need no font.

use tiny_skia::{Path, PathBuilder};

/// A digit, in a box 20 wide and 32 high with its corner at the origin.
pub(super) fn digit(digit: u8) -> Option<Path> {
    // Each stroke is a starting point, then straight pieces (2 numbers) and cubic curves (6 numbers).
    let strokes: &[&[&[i8]]] = match digit {
        0 => &[&[&[10, 0], &[-2, 0, -2, 32, 10, 32], &[22, 32, 22, 0, 10, 0]]],
        1 => &[&[&[3, 6], &[12, 0], &[12, 32]]],
        2 => &[&[&[1, 7], &[3, -3, 19, -2, 19, 9], &[19, 16, 8, 23, 1, 32], &[20, 32]]],
        3 => &[&[
            &[1, 5],
            &[6, -3, 18, -1, 18, 8],
            &[18, 13, 13, 15, 8, 15],
            &[15, 15, 19, 18, 19, 23],
            &[19, 33, 5, 35, 0, 27],
        ]],
        4 => &[&[&[15, 32], &[15, 0], &[0, 23], &[21, 23]]],
        5 => &[&[&[18, 0], &[4, 0], &[2, 14], &[9, 9, 19, 12, 19, 22], &[19, 33, 5, 35, 1, 27]]],
        6 => &[&[&[16, 1], &[6, -2, 0, 8, 0, 20], &[0, 36, 20, 36, 20, 22], &[20, 9, 3, 9, 0, 20]]],
        7 => &[&[&[0, 0], &[20, 0], &[7, 32]]],
        8 => &[
            &[&[10, 15], &[-1, 14, -1, 0, 10, 0], &[21, 0, 21, 14, 10, 15]],
            &[&[10, 15], &[-3, 16, -3, 32, 10, 32], &[23, 32, 23, 16, 10, 15]],
        ],
        _ => &[&[&[4, 31], &[14, 34, 20, 24, 20, 12], &[20, -4, 0, -4, 0, 10], &[0, 23, 17, 23, 20, 12]]],
    };
    let mut pen = PathBuilder::new();
    for (index, piece) in strokes.iter().flat_map(|stroke| stroke.iter().enumerate()) {
        match piece.iter().copied().map(f32::from).collect::<Vec<_>>()[..] {
            [x, y] if index == 0 => pen.move_to(x, y),
            [x, y] => pen.line_to(x, y),
            [x1, y1, x2, y2, x, y] => pen.cubic_to(x1, y1, x2, y2, x, y),
            _ => return None,
        }
    }
    pen.finish()
}
