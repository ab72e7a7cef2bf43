use super::*;
use crate::engine::oracle::{Random, game};
use crate::engine::rules::{Column, Game, IllegalMove, Side, Size};

const OUT_OF_RANGE: Fault = Fault::Illegal(IllegalMove::ColumnOutOfRange);

#[test]
fn every_ordinary_way_of_typing_moves_gives_the_same_game() {
    for text in [
        "4453",
        " 4453\r\n",
        "\u{feff}4453",
        "4453,",
        "4,4,5,3",
        "4, 4, 5, 3,",
        "4 , 4 , 5 , 3",
        "4 4  5\t3",
        "4-4-5-3",
        "4 - 4 - 5 - 3",
        "4–4–5–3",
        "4-4-5-3-",
        "4;4;5;3",
        "4\r\n4\n\n5\n3",
        "[4,4,5,3]",
        "(4 4 5 3)",
        "\"4453\"",
        "[\"4\", \"4\", \"5\", \"3\"]",
        "4453.0",
        "4.0, 4.0, 5.0, 3.0",
        ":four::four::five::three:",
        "4, 4,\n5, 3",
        "ddec",
        "d1 d2 e1 c1",
        "D1,D2,E1,C1",
        "d1d2e1c1",
        "1. d1 d2 2. e1 c1",
        "1.d1 d2\n2.e1 c1",
        "1) 4 4 2) 5 3",
        "1.4 2.4 3.5 4.3",
        "DDEC",
        "d, d, e, c",
        "４４５３",
        "４，４，５，３",
        "4\u{a0}4\u{a0}5\u{a0}3",
        "4\u{fe0f}\u{20e3}4\u{20e3}5\u{fe0f}\u{20e3}3\u{fe0f}\u{20e3}",
    ] {
        assert_eq!(read_moves(text, Size::STANDARD), Ok(game("4453")), "{text:?}");
    }
    ["", " ", "[]"].iter().for_each(|text| assert_eq!(game(text), Game::default()));
}

#[test]
fn a_bad_move_is_found_at_its_ply_and_never_read_as_something_else() {
    for (text, ply, fault) in [
        ("448", 3, OUT_OF_RANGE),
        ("40", 2, OUT_OF_RANGE),
        ("4,12", 2, OUT_OF_RANGE),
        ("[12]", 1, OUT_OF_RANGE),
        ("-1", 1, OUT_OF_RANGE),
        ("4,-1", 2, OUT_OF_RANGE),
        ("4 -1", 2, OUT_OF_RANGE),
        ("4🔟", 2, OUT_OF_RANGE),
        ("4,99999999999999999999999", 2, OUT_OF_RANGE),
        ("ddh", 3, OUT_OF_RANGE),
        ("4444444", 7, Fault::Illegal(IllegalMove::ColumnFull)),
        ("43434340", 8, Fault::Illegal(IllegalMove::GameOver)),
        ("4!", 2, Fault::Unreadable),
        ("4.5", 2, Fault::Unreadable),
        ("4,,5", 2, Fault::Unreadable),
        (",4", 1, Fault::Unreadable),
        ("[4,4", 1, Fault::Unreadable),
        ("d1 d3", 2, Fault::Misplaced { lands_in_row: 2 }),
        ("d0", 1, Fault::Misplaced { lands_in_row: 1 }),
        ("d1d", 2, Fault::Mixed),
        ("d 1 d 2", 2, Fault::Mixed),
        ("4,1 4,2 5,1", 3, Fault::Grouped),
        ("1 4\n2 4\n3 5", 3, Fault::Grouped),
        ("4-1;4-2", 3, Fault::Grouped),
        ("1. 4,1 2. 4,2", 1, Fault::Grouped),
        ("1234567123456712.0", 17, Fault::Unreadable),
        ("1. d1 d2 2. e1 3. c1", 4, Fault::Misnumbered),
        ("1.4 3.4", 2, Fault::Misnumbered),
    ] {
        let error = read_moves(text, Size::STANDARD).unwrap_err();
        assert_eq!((error.ply(), error.fault()), (ply, fault), "{text:?}");
    }
}

#[test]
fn an_error_says_which_move_why_and_what_was_legal() {
    let message = |text| read_moves(text, Size::STANDARD).unwrap_err().to_string();
    assert_eq!(message("4444444"), r#"move 7 is "4", but that column is full; legal columns: 1, 2, 3, 5, 6, 7"#);
    assert!(message("0").contains("columns start at 1"));
    assert!(message("43434341").ends_with("red won with move 7"));
    assert!(!message("4\u{1b}").contains('\u{1b}'));
}

#[test]
fn play_takes_exactly_one_column() {
    let after = |text| {
        let mut game = game("44");
        play_typed(&mut game, text).map(|()| game.moves()[2]).ok()
    };
    ["5", " e ", "5\u{fe0f}\u{20e3}"].iter().for_each(|text| assert_eq!(after(text), Column::new(5)));
    ["12", "", "4,5", "dd"].iter().for_each(|text| assert_eq!(after(text), None, "{text:?}"));
}

#[test]
fn sizes_and_names_are_read_in_any_case() {
    ["7x6", " 7X6 ", "7×6", "7 x 6", "７ｘ６"].iter().for_each(|text| assert_eq!(read_size(text), Ok(Size::STANDARD)));
    ["3x3", "7x10", "7", "x", "7x6x5"].iter().for_each(|text| assert!(read_size(text).is_err(), "{text}"));
    assert_eq!(read_name(" Blue", &Side::ALL, Side::name), Ok(Side::Blue));
    assert!(read_name("bleu", &Side::ALL, Side::name).unwrap_err().to_string().ends_with("the nearest is blue"));
}

#[test]
fn what_is_displayed_parses_back() {
    let mut random = Random::new(21);
    for (size, discs) in Size::all().flat_map(|size| [(size, 0), (size, 1), (size, 30)]) {
        let game = random.game(size, discs);
        assert_eq!((game.to_string().parse(), size.to_string().parse()), (Ok(game), Ok(size)));
        assert!(size.each_column().all(|column| column.to_string().parse() == Ok(column)));
    }
    assert_eq!("7X7 d d".parse::<crate::engine::rules::Game>().unwrap().to_string(), "7x7 44");
    assert_eq!(" Blue 44".parse::<crate::engine::rules::Game>().unwrap().to_string(), "blue 44");
    assert!("3x3 1".parse::<crate::engine::rules::Game>().unwrap_err().to_string().contains("not a board size"));
}
