use tiny_skia::Pixmap;

use super::scene::{self, Stage};
use super::theme::{Colour, disc_colour};
use super::*;
use crate::oracle::{Random, game};
use crate::rules::{Column, Game, Side, Size};

fn view(game: &Game) -> View {
    View { position: *game.position(), last: game.last_cell() }
}

fn written(moves: &str, style: TextStyle, symbols: Symbols) -> String {
    text(view(&game(moves)), &TextLook { style, symbols, theme: Theme::Light })
}

/// The colour at an offset from a cell's centre, in hundredths of a cell.
fn colour_at(view: View, look: Look, cell: Cell, (right, down): (f32, f32)) -> Colour {
    let (size, picture) = (view.position.size(), Pixmap::decode_png(&png(view, look).unwrap()).unwrap());
    let ((x, y), scale) = (scene::centre(scene::spot(cell, size)), Stage::new(size, look).scale());
    let pixel = picture.pixel(((x + right) * scale) as u32, ((y + down) * scale) as u32).unwrap();
    Colour(u32::from_be_bytes([0, pixel.red(), pixel.green(), pixel.blue()]))
}

#[test]
fn ascii_marks_the_last_move_and_the_winning_line() {
    let last = written("4453", TextStyle::Ascii, Symbols::default());
    assert!(
        last.ends_with(" .  . (B) R  R  .  .\n 1  2  3  4  5  6  7\nBlue played column 3. Red to move.\n"),
        "{last}"
    );
    let won = written("4455667", TextStyle::Ascii, Symbols::default());
    assert!(
        won.contains("[R][R][R][R]") && won.ends_with("Red wins, from column 4 row 1 to column 7 row 1.\n"),
        "{won}"
    );
}

#[test]
fn emoji_has_keycaps_and_takes_a_bots_own_symbols() {
    assert!(written("4453", TextStyle::Emoji, Symbols::default()).contains("⚪⚪🔵🔴🔴⚪⚪\n1\u{fe0f}\u{20e3}2"));
    let own = Symbols { blue: Some("🟡".into()), empty: Some("_".into()), winning: Some("⭐".into()), red: None };
    assert!(written("4455667", TextStyle::Emoji, own).contains("___🟡🟡🟡_\n___⭐⭐⭐⭐\n"));
}

#[test]
fn the_description_goes_column_by_column() {
    let described = written("4444445", TextStyle::Description, Symbols::default());
    assert!(described.contains("Column 3 is empty.\nColumn 4 is full. From the bottom: red, blue, red, blue, red, blue.\nColumn 5, from the bottom: red.\n"));
}

#[test]
fn a_picture_shows_each_disc_its_mark_the_last_move_and_the_line() {
    let (look, cell) =
        (Look { theme: Theme::Dark, cell_px: 100 }, |column, row| Cell { column: Column::new(column).unwrap(), row });
    let at = |moves, cell, offset| colour_at(view(&game(moves)), look, cell, offset);
    assert_eq!([cell(4, 1), cell(4, 2)].map(|cell| at("4453", cell, (30.0, 0.0))), Side::ALL.map(disc_colour));
    assert_eq!(at("4453", cell(1, 1), (0.0, 0.0)), Theme::Dark.palette().page);
    assert_eq!(at("4453", cell(3, 1), (0.0, 0.0)), Colour::WHITE);
    assert_eq!(at("4455667", cell(5, 1), (50.0, 0.0)), Colour::GOLD);
    // Here a ring has its stroke, and a diamond does not.
    assert_ne!(at("4453", cell(4, 1), (14.5, 12.5)), disc_colour(Side::Red));
    assert_eq!(at("4453", cell(4, 2), (14.5, 12.5)), disc_colour(Side::Blue));
}

#[test]
fn every_size_fits_its_picture_within_the_bounds() {
    for size in Size::all() {
        let (game, look) = (Random::new(16).game(size, 99), Look { cell_px: *Look::CELL_PX.end(), ..Look::default() });
        let (width, height) = Stage::new(size, look).pixels();
        assert!(width.max(height) <= 1312);
        let svg = svg(view(&game), look);
        assert!(svg.contains(&format!(r#"width="{width}" height="{height}""#)) && !svg.contains("<text"));
        assert_eq!(svg.matches(r#"stroke-width="5""#).count(), size.columns(), "every column has its number");
    }
}
