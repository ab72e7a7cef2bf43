//! Which integer the solver holds each size of board in.

/// Evaluates an expression with a size's bitboard bound to a type name, as a generic closure would.
///
/// In 64 bits the stride follows from the number of rows alone, which the table relies on to tell sizes apart.
macro_rules! with_layout {
    ($size:expr, |$board:ident| $body:expr) => {{
        use $crate::engine::rules::bitboard::{Bitboard, Narrow};
        let size: $crate::engine::rules::Size = $size;
        match size.rows() {
            ..=6 => with_layout!(@as Narrow<7>, $board, $body),
            7 if Narrow::<8>::holds(size) => with_layout!(@as Narrow<8>, $board, $body),
            8 if Narrow::<9>::holds(size) => with_layout!(@as Narrow<9>, $board, $body),
            9 if Narrow::<10>::holds(size) => with_layout!(@as Narrow<10>, $board, $body),
            _ => with_layout!(@as u128, $board, $body),
        }
    }};
    (@as $type:ty, $board:ident, $body:expr) => {{
        type $board = $type;
        $body
    }};
}
pub(super) use with_layout;

#[cfg(test)]
mod tests {
    use crate::engine::rules::Size;

    #[test]
    fn every_size_that_fits_64_bits_gets_them() {
        for size in Size::all() {
            let (bytes, holds) = with_layout!(size, |B| (size_of::<B>(), B::holds(size)));
            assert!(holds, "{size}");
            assert_eq!(bytes == 8, size.columns() * (size.rows() + 1) <= 64, "{size}");
        }
    }
}
