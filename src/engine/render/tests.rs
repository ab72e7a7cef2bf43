use tiny_skia::Pixmap;

use super::scene::{self, Stage};
use super::*;
use crate::engine::notation::{self, GridForm};
use crate::engine::oracle::{Random, game};
use crate::engine::rules::{Cell, Column, Game, IllegalMove, Side, Size};

fn view(game: &Game) -> View {
    game.into()
}

fn written(moves: &str, style: TextStyle, symbols: Symbols) -> String {
    text(view(&game(moves)), &TextLook { style, symbols, ..TextLook::default() })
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
    let (look, cell) = (Look { theme: Theme::Dark, cell_px: 100, ..Look::default() }, |column, row| Cell {
        column: Column::new(column).unwrap(),
        row,
    });
    let disc_colour = |side| look.theme.palette().disc(side);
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

fn pointing(game: &Game, marks: &str, line: &str) -> View {
    let (marks, line) = (notation::read_cells(marks, game.size()), notation::read_line(line, game));
    view(game).with_marks(marks.unwrap()).with_line(line.unwrap()).unwrap()
}

fn cell(name: &str) -> Cell {
    notation::read_cells(name, Size::STANDARD).unwrap()[0]
}

/// The ratio of the Web Content Accessibility Guidelines.
fn contrast(one: Colour, other: Colour) -> f64 {
    let linear = |it: u8| match f64::from(it) / 255.0 {
        dim @ ..=0.04045 => dim / 12.92,
        bright => ((bright + 0.055) / 1.055).powf(2.4),
    };
    let [one, other] =
        [one, other].map(|it| it.channels().map(linear)).map(|[r, g, b]| 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05);
    one.max(other) / one.min(other)
}

#[test]
fn a_picture_shows_marks_and_a_line_in_the_colours_of_who_moves() {
    let (red, blue) = (Colour::rgb(255, 204, 0), Colour::rgb(0, 0, 0));
    let look = Look { cell_px: 100, red: Some(red), blue: Some(blue), ..Look::default() };
    let view = pointing(&"blue 44".parse().unwrap(), "a6 d1", "445");
    let at = |name, offset| colour_at(view, look, cell(name), offset);
    assert_eq!(["d1", "d2"].map(|name| at(name, (30.0, 0.0))), [blue, red]);
    assert_eq!(
        ["d3", "d4", "e1", "e2"].map(|name| at(name, (36.5, 1.0))),
        [blue, red, blue, look.theme.palette().page]
    );
    assert_eq!(["a6", "d1", "d2"].map(|name| at(name, (43.0, 0.0)) == Colour::GREEN), [true, true, false]);
    // The last disc is light, and the other dark, yet each shows its emblem.
    assert!(contrast(at("d2", (0.0, 0.0)), red) > 4.5 && contrast(at("d1", (20.0, -1.5)), blue) > 3.0);
}

#[test]
fn a_line_is_numbered_from_one_in_as_many_digits_as_it_takes() {
    let drawn = Stage::new(Size::STANDARD, Look::default());
    let numerals = |line| {
        let view = pointing(&game(""), "", line);
        let shapes = drawn.drawing(&view).0;
        let numbers = scene::pieces(&view).into_iter().filter_map(|piece| match piece {
            (piece::Piece::Ghost { number, .. }, spot) => Some((number, spot)),
            _ => None,
        });
        (numbers.collect::<Vec<_>>(), shapes.iter().filter(|shape| shape.pen == Some(6.0)).count())
    };
    assert_eq!(numerals("443"), (vec![(1, (4, 6)), (2, (4, 5)), (3, (3, 6))], 3));
    assert_eq!(numerals("111111222222").1, 9 + 3 * 2);
}

#[test]
fn numerals_are_legible_on_any_colour() {
    for colour in (0..0x100_0000).step_by(251).map(Colour) {
        assert!(contrast(colour, colour.ink()) > 4.0, "{colour}");
    }
}

#[test]
fn a_view_refuses_an_illegal_line_and_leaves_out_marks_off_the_board() {
    let (view, column) = (view(&game("4444")), |number| Column::new(number).unwrap());
    assert_eq!(view.with_line([column(4); 3]).unwrap_err(), IllegalMove::ColumnFull);
    assert_eq!(view.with_line([1, 2].map(column).into_iter().cycle()).unwrap_err(), IllegalMove::GameOver);
    let cells = [(8, 1), (1, 0), (1, 7), (9, usize::MAX), (7, 6)].map(|(x, row)| Cell { column: column(x), row });
    assert_eq!(Vec::from_iter(view.with_marks(cells).marks()), [cell("g6")]);
}

#[test]
fn colours_are_read_in_their_usual_spellings() {
    for text in ["ffcc00", "#FFCC00", " #fc0 ", "FC0", "0xffcc00", "＃ｆｃ０"] {
        assert_eq!(text.parse(), Ok(Colour::rgb(255, 204, 0)), "{text}");
    }
    for text in ["", "#", "yellow", "ffcc0", "#ffcc0080", "+fc", "##fc0", "fé", "\"/><a"] {
        assert!(text.parse::<Colour>().unwrap_err().to_string().contains("6 or 3 hex digits"), "{text}");
    }
}

#[test]
fn sentences_use_the_names_and_tell_what_is_pointed_out() {
    let (red_name, blue_name) = (Some(" Ann\nLee ".into()), Some("Yellow".into()));
    let look = TextLook { style: TextStyle::Description, red_name, blue_name, ..TextLook::default() };
    let described = text(pointing(&"blue 44".parse().unwrap(), "e1 c1", "53"), &look);
    assert!(described.contains("Column 4, from the bottom: Yellow, Ann Lee.\n"), "{described}");
    let caption =
        "Ann Lee played column 4. Yellow to move. Marked: column 3 row 1, column 5 row 1. Continuation: 5, 3.\n";
    assert!(described.ends_with(caption), "{described}");
    let unnamed = TextLook { red_name: Some(" ".into()), ..TextLook::default() };
    assert!(text(&game("4343434"), &unnamed).contains("\nRed played column 4. Red wins, from"));
}

#[test]
fn every_grid_reads_back_whatever_the_names_are() {
    let parts =
        [".", "R", "🔴", "⚪", "/", "[", "]", "|", "-", "'", " ", "1", "```", ":red_circle:", "\n", "\u{200b}", "Ann"];
    let (mut random, sizes) = (Random::new(14), Vec::from_iter(Size::all()));
    for round in 0..600 {
        let mut name = || {
            let (few, length) = ([(); 2].map(|()| parts[random.below(parts.len())]), 1 + random.below(64));
            Some((0..length).map(|_| few[random.below(2)]).collect())
        };
        let (red_name, blue_name) = (name(), name());
        let (style, theme) = ([TextStyle::Emoji, TextStyle::Ascii][round % 2], Theme::ALL[random.below(2)]);
        let size = if round % 5 == 0 { sizes[0] } else { sizes[random.below(sizes.len())] };
        let game = random.game(size, [0, 9, 99][round % 3]);
        let view = view(&game).with_marks([cell("a1")]);
        let printed = text(view, &TextLook { style, theme, red_name, blue_name, ..TextLook::default() });
        // On an empty board, a name does not show which side it is.
        let first = game.moves().is_empty().then_some(game.position().first());
        let read = notation::read_grid_as(&printed, &GridForm { first, ..GridForm::default() });
        assert_eq!(read.map(|game| *game.position()), Ok(*game.position()), "{printed}");
    }
}

fn named(red: &str, blue: &str) -> Caption {
    Caption { red_name: Some(red.into()), blue_name: Some(blue.into()), ..Caption::default() }
}

#[test]
fn a_matchs_caption_has_the_names_and_the_true_ending() {
    let look = TextLook { red_name: Some("Ann".into()), blue_name: Some("Bo".into()), ..TextLook::default() };
    for (moves, state, ending) in [
        ("", MatchState::Waiting, "Waiting for a player."),
        ("", MatchState::OnTheBoard, "Ann to move."),
        ("4", MatchState::CalledOff, "Ann played column 4. The match was called off."),
        ("44", MatchState::Resigned(Side::Blue), "Bo played column 4. Bo resigned. Ann wins."),
        ("44", MatchState::OutOfTime(Side::Red), "Bo played column 4. Ann ran out of time. Bo wins."),
        ("4343434", MatchState::OnTheBoard, "Ann played column 4. Ann wins, from column 4 row 1 to column 4 row 4."),
    ] {
        let printed = text(view(&game(moves)).with_match_state(state), &look);
        assert_eq!(printed.lines().last().unwrap(), format!("Red: Ann. Blue: Bo. {ending}"));
    }
}

#[test]
fn names_stay_text_in_an_svg() {
    let resigned = view(&game("44")).with_match_state(MatchState::Resigned(Side::Red));
    let svg = captioned_svg(resigned, Look::default(), &named("<script>&\0\u{ffff}", "李雷"));
    assert!(svg.contains(">&lt;script&gt;&amp;  resigned. 李雷 wins.</text>"), "{svg}");
    assert!(!svg.contains("<script") && !svg.contains("to move") && !svg.contains(['\0', '\u{ffff}']));
}

#[test]
fn a_png_writes_the_names_that_it_has_letters_for_and_else_the_colour() {
    let resigned = view(&game("44")).with_match_state(MatchState::Resigned(Side::Red));
    let file = |name: &str| captioned_png(resigned, Look::default(), &named(name, "Bo")).unwrap();
    for name in ["李雷", "محمد", "Ann 李", "🎉", ""] {
        assert!(file(name) == file("Red"), "{name}");
    }
    assert!(file("Ann 🎉") == file("Ann"));
    for name in ["Ann", "Zoë", "Nguyễn", "Дарья", "Νίκος"] {
        assert!(file(name) != file("Red") && file(name) != file(&name[..name.char_indices().last().unwrap().0]));
    }
    let longest = Pixmap::decode_png(&file(&"W".repeat(64))).unwrap();
    let margin = |y| longest.pixel(longest.width() - 8, y);
    assert!((0..longest.height()).all(|y| margin(y) == margin(0)), "a long name runs off the picture");
}
