use super::*;
use crate::budget::Budget;
use crate::oracle::{Random, game, size};
use crate::rules::{Column, Game, IllegalMove, Side, Size};

const OUT_OF_RANGE: Fault = Fault::Illegal(IllegalMove::ColumnOutOfRange);

fn grid(text: &str) -> Result<Option<Game>, GridError> {
    Grid::read(text, None).map(|grid| grid.game(&Budget::unlimited()).unwrap())
}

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
        "ddec",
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
        ("d1 d2", 1, Fault::Unreadable),
        ("d1d2", 2, Fault::Mixed),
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
fn every_form_of_a_grid_gives_the_same_position() {
    let rows = write_grid(game("4453").position());
    let spaced: Vec<_> =
        rows.iter().map(|row| row.chars().map(|cell| format!("| {cell} ")).collect::<String>()).collect();
    let emoji = rows.join("\n").replace('.', "⚪\u{fe0f}").replace('R', "🔴").replace('B', "🟡");
    for text in
        [rows.join("/"), rows.concat(), rows.join(","), spaced.join("\r\n"), rows.join("\n") + "\n1234567\n", emoji]
    {
        assert_eq!(grid(&text).unwrap().unwrap().position(), game("4453").position(), "{text}");
    }
    assert_eq!(grid(&".".repeat(49)).unwrap().unwrap().size(), size("7x7"));
    assert_eq!(grid("....,....,....,....,....").unwrap().unwrap().size(), size("4x5"));
}

#[test]
fn each_impossible_grid_is_refused_by_name() {
    for (text, words) in [
        ("..../..../R.../.B..", "column 1, row 2 is floating"),
        ("RB../..../..../....", "upside down"),
        ("..../..../..../RR..", "red has 2 and blue 0"),
        ("..../..../..../B...", "blue seems to have started"),
        ("RB../RB../RB../RB..", "two winners"),
        ("R.../RB../RB../RBB.", "red has a line, but play went on"),
        ("..../..../.../....", "row 3 from the top has 3 cells"),
        (".../.../...", "3 columns and 3 rows"),
        ("..../..../..../..?.", r#""?" is not a cell"#),
        ("", "has 0 cells"),
    ] {
        assert!(grid(text).unwrap_err().to_string().contains(words), "{text}");
    }
    assert!(matches!(Grid::read("..../..../..../....", Some(Size::STANDARD)), Err(GridError::OtherSize { .. })));
    assert_eq!(grid("..../..../R.../B..."), Ok(None));
    // Two lines that share no disc.
    assert_eq!(grid("R.....R/R.....R/RBB..BR/RBB.BBR"), Ok(None));
}

#[test]
fn the_grid_of_a_played_game_gets_an_order_far_within_the_bound() {
    let mut random = Random::new(3);
    for (size, round) in Size::all().flat_map(|size| (0..40).map(move |round| (size, round))) {
        let played = if round % 2 == 0 { random.game(size, 99) } else { random.quiet_game(size, size.cells() - 5) };
        let grid = Grid::read(&write_grid(played.position()).join("/"), None).unwrap();
        let found = grid.game(&Budget::unlimited().with_nodes(100_000)).unwrap().unwrap();
        assert_eq!(found.position(), played.position());
    }
}

#[test]
fn a_grid_gets_an_order_exactly_when_it_is_reachable() {
    let mut reachable = vec![crate::rules::Position::new(size("4x4"))];
    for _ in 0..8 {
        reachable = reachable.iter().flat_map(|position| position.successors()).map(|(_, child)| child).collect();
        reachable.sort_unstable();
        reachable.dedup();
    }
    let heights = (0..625).map(|n| [n % 5, n / 5 % 5, n / 25 % 5, n / 125]).filter(|it| it.iter().sum::<usize>() == 8);
    let ordered = heights.flat_map(|heights| (0..256).map(move |colours: usize| (heights, colours))).filter(
        |&(heights, colours)| {
            let mut discs = (0..8).map(|disc| Side::ALL[(colours >> disc) & 1]);
            let columns = heights.map(|height| discs.by_ref().take(height).collect()).into();
            Grid::from_columns(size("4x4"), columns)
                .is_ok_and(|grid| grid.game(&Budget::unlimited()).unwrap().is_some())
        },
    );
    assert_eq!(ordered.count(), reachable.len());
}

#[test]
fn what_is_displayed_parses_back() {
    let mut random = Random::new(21);
    for (size, discs) in Size::all().flat_map(|size| [(size, 0), (size, 1), (size, 30)]) {
        let game = random.game(size, discs);
        assert_eq!((game.to_string().parse(), size.to_string().parse()), (Ok(game), Ok(size)));
        assert!(size.each_column().all(|column| column.to_string().parse() == Ok(column)));
    }
    assert_eq!("7X7 d d".parse::<crate::rules::Game>().unwrap().to_string(), "7x7 44");
    assert!("3x3 1".parse::<crate::rules::Game>().unwrap_err().to_string().contains("not a board size"));
}
