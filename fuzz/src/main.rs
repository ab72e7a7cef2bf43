//! Fuzzes the parser that `PARSER` names: `moves`, `grid` or `book`. docs/development.md has the command.
//!
//! The parsers are private, so their modules are compiled in here, and most of what is in them goes unused.
#![no_main]
#![allow(dead_code, unused_imports, unexpected_cfgs)]

#[path = "../../src/engine"]
mod engine {
    pub mod budget;
    pub mod clock;
    pub mod cpu;
    pub mod notation;
    pub mod rules;
    pub mod solver;
}

use engine::{budget, notation, rules, solver};

use budget::Budget;
use notation::{Drawn, Grid, GridForm, Layout};
use rules::Size;
use solver::book::Book;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let size = Size::all().nth(usize::from(choice) % 72);
    match std::env::var("PARSER").as_deref() {
        Ok("moves") => moves(&String::from_utf8_lossy(bytes), size.unwrap_or_default()),
        Ok("grid") => grid(&String::from_utf8_lossy(bytes), size, choice),
        Ok("book") => book(bytes, size.unwrap_or_default()),
        _ => panic!("set PARSER to moves, grid or book"),
    }
});

/// What is read is written back in a form that reads the same, and an error is one plain line.
fn moves(text: &str, size: Size) {
    match notation::read_moves(text, size) {
        Ok(game) => assert_eq!(notation::read_moves(&notation::write_moves(&game), size), Ok(game)),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

/// The order that is found leads to the grid that was given.
fn grid(text: &str, size: Option<Size>, choice: u8) {
    // What comes before a NUL is the symbols.
    let (symbols, text) = text
        .split_once('\0')
        .map_or((Vec::new(), text), |(it, text)| (it.split(',').map(String::from).collect(), text));
    let form = GridForm { size, symbols, layout: Layout::ALL[usize::from(choice / 64)], ..GridForm::default() };
    match Grid::read(&Drawn::Text(text.into()), &form) {
        Ok(grid) => {
            if let Ok(Some(game)) = grid.game(&Budget::unlimited().with_nodes(10_000)) {
                assert_eq!(
                    Grid::read(&Drawn::List(notation::write_grid(game.position())), &GridForm::default()),
                    Ok(grid)
                );
            }
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

/// The bytes are tried as they are, and under a valid header, since no fuzzer would guess the checksum.
fn book(bytes: &[u8], size: Size) {
    let sealed = [&Book::empty().bytes()[..12], &crc32fast::hash(bytes).to_le_bytes(), bytes].concat();
    for book in [bytes.to_vec(), sealed].into_iter().flat_map(Book::from_bytes) {
        let shelf = solver::book::Shelf::of(book.clone());
        let line = std::iter::successors(Some(rules::Position::new(size)), |it| Some(it.successors().next()?.1));
        line.for_each(|position| _ = shelf.score(&position));
        assert_eq!(solver::book::Draft::new(&book).to_book().entry_count(), book.entry_count());
    }
}
