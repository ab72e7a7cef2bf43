//! The books that a solver consults.

use super::file::Book;
use super::section::Section;
use super::walk::obvious_score;
use crate::engine::rules::{Position, Score, Size};

/// The built-in book of a size, if it has one.
#[cfg(feature = "books")]
pub(crate) fn built_in(size: Size) -> Option<&'static Book> {
    macro_rules! books {
        ($($columns:literal x $rows:literal),+) => {
            match (size.columns(), size.rows()) {
                $(($columns, $rows) => {
                    static BOOK: Book = Book::trusted(include_bytes!(concat!("../../../../book/", $columns, "x", $rows, ".book")));
                    Some(&BOOK)
                })+
                _ => None,
            }
        };
    }
    books!(
        4 x 4, 4 x 5, 4 x 6, 4 x 7, 4 x 8, 4 x 9, 5 x 4, 5 x 5, 5 x 6, 5 x 7, 5 x 8, 5 x 9, 6 x 4, 6 x 5, 6 x 6, 6 x 7, 6 x 8,
        6 x 9, 7 x 4, 7 x 5, 7 x 6, 7 x 7, 8 x 4, 8 x 5, 9 x 4
    )
}

#[cfg(not(feature = "books"))]
pub(crate) fn built_in(_: Size) -> Option<&'static Book> {
    None
}

/// The first book that holds a position gives its score, and the built-in ones come last.
#[derive(Debug, Clone, Default)]
pub(crate) struct Shelf {
    pub(crate) books: Vec<Book>,
    pub(crate) has_built_in: bool,
}

impl Shelf {
    /// One book alone.
    pub(crate) fn of(book: Book) -> Self {
        Self { books: vec![book], has_built_in: false }
    }

    /// A position's score, if a book has it or the rules give it at once.
    pub(crate) fn score(&self, position: &Position) -> Option<Score> {
        obvious_score(position)
            .or_else(|| self.sections(position.size()).find_map(|section| section.score(position.discs::<u128>())))
    }

    pub(in crate::engine::solver) fn sections(&self, size: Size) -> impl Iterator<Item = Section<'_>> {
        let built_in = built_in(size).filter(|_| self.has_built_in);
        self.books.iter().chain(built_in).filter_map(move |book| book.section(size))
    }
}
