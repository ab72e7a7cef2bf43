//! A book file is refused, or else can be looked up in without a panic.
#![no_main]

use std::sync::LazyLock;

use fourinarow::Engine;
use fourinarow::budget::Budget;
use fourinarow::rules::{Column, Game, Size};
use fourinarow::solver::Book;

static ENGINE: LazyLock<Engine> = LazyLock::new(Engine::new);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // No fuzzer would guess the checksum, so the file is also tried with the right one put in.
    let repaired = (bytes.split_at_checked(16))
        .map(|(header, rest)| [&header[..12], &const_crc32::crc32(rest).to_le_bytes(), rest].concat());
    for book in [bytes.to_vec()].into_iter().chain(repaired).flat_map(Book::from_bytes) {
        let engine = ENGINE.with_book(book).within(&Budget::unlimited().with_nodes(0));
        for mut game in Size::all().map(Game::new) {
            for column in [1, 2, 2, 3, 4, 1, 3, 4, 4, 2, 1, 3].into_iter().flat_map(Column::new) {
                _ = engine.solve(&game);
                _ = game.play(column);
            }
        }
    }
});
