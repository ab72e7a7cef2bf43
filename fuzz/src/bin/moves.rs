//! A list of moves that is read is written back in a form that reads the same, and an error is one plain line.
#![no_main]

use fourinarow::notation::{read_moves, write_moves};
use fourinarow::rules::Size;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for size in ["4x4", "7x6", "9x9"].map(|size| size.parse::<Size>().unwrap()) {
        match read_moves(text, size) {
            Ok(game) => assert_eq!(read_moves(&write_moves(&game), size), Ok(game)),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
});
