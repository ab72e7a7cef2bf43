mod printed;

use super::*;
use crate::engine::budget::Budget;
use crate::engine::oracle::{Random, game, size};
use crate::engine::rules::Game;

fn read(text: &str, form: &GridForm) -> Result<Grid, GridError> {
    Grid::read(&Drawn::Text(text.into()), form)
}

fn grid(text: &str) -> Result<Option<Game>, GridError> {
    read(text, &GridForm::default()).map(|grid| grid.game(&Budget::unlimited()).unwrap())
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
    assert!(matches!(
        read("..../..../..../....", &GridForm { size: Some(Size::STANDARD), ..GridForm::default() }),
        Err(GridError { flaw: Flaw::OtherSize { .. }, .. })
    ));
    assert_eq!(grid("..../..../R.../B..."), Ok(None));
    // Two lines that share no disc.
    assert_eq!(grid("R.....R/R.....R/RBB..BR/RBB.BBR"), Ok(None));
}

#[test]
fn the_grid_of_a_played_game_gets_an_order_far_within_the_bound() {
    let mut random = Random::new(3);
    for (size, round) in Size::all().flat_map(|size| (0..40).map(move |round| (size, round))) {
        let played = if round % 2 == 0 { random.game(size, 99) } else { random.quiet_game(size, size.cells() - 5) };
        let grid =
            read(&write_grid(played.position()).join("/"), &GridForm { size: Some(size), ..GridForm::default() })
                .unwrap();
        let found = grid.game(&Budget::unlimited().with_nodes(100_000)).unwrap().unwrap();
        assert_eq!(found.position(), played.position());
    }
}

#[test]
fn a_grid_gets_an_order_exactly_when_it_is_reachable() {
    let mut reachable = vec![crate::engine::rules::Position::new(size("4x4"))];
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
            Grid::from_columns(size("4x4"), Side::Red, columns)
                .is_ok_and(|grid| grid.game(&Budget::unlimited()).unwrap().is_some())
        },
    );
    assert_eq!(ordered.count(), reachable.len());
}

#[test]
fn printed_lists_and_arrays_read_back() {
    for text in [
        "[[0. 0. 0. 0.]\n [0. 0. 0. 0.]\n [0. 2. 0. 0.]\n [0. 1. 1. 0.]]",
        "array([[ 0,  0,  0,  0],\n       [ 0,  0,  0,  0],\n       [ 0, -1,  0,  0],\n       [ 0,  1,  1,  0]], dtype=int8)",
        "[[-0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0], [0.0, -1.0, 0.0, 0.0], [0.0, 1.0, 1.0, 0.0]]",
        "[[' ' ' ' ' ' ' ']\n [' ' ' ' ' ' ' ']\n [' ' 'O' ' ' ' ']\n [' ' 'X' 'X' ' ']]",
        "[[None, None, None, None], [None, None, None, None], [None, 'O', None, None], [None, 'X', 'X', None]]",
        "['....', '....', '.O..', '.XX.']",
        "----\n....\n....\n.O..\n.XX.\n----",
        "----/----/-O--/-XX-",
    ] {
        assert_eq!(
            read_grid(text).map(|game| write_grid(game.position()).concat()).as_deref(),
            Ok(".........B...RR."),
            "{text}"
        );
    }
}

#[test]
fn nothing_is_guessed_and_a_refusal_names_what_would_fit() {
    for (text, words) in [
        ("⚪⚪⚪⚪/⚪⚪⚪⚪/⚪⚪⚪⚪/⚪⚫🔴⚪", r#""⚫" and "⚪" both mean empty"#),
        ("..../..../..../.0..", r#""." and "0" both mean empty"#),
        ("..../..../..../..ab", r#"the line "..ab" may be a row"#),
        ("..../..../..../..../GGPP", "name its cells in `symbols`"),
        (&"-\n".repeat(5000), "far more text"),
        (&".".repeat(16_000), "far more text"),
        ("..../..../..../B...", "it would fit `first` blue"),
        ("..../..../R.../B...", "it would fit `first` blue"),
        ("RRB./B.../..../....", "`layout` rows_up"),
        ("..../..../RBR./..../....", "it would fit `layout` columns_up"),
        ("..../..../.BRB/..../....", "it would fit `layout` columns_down with `first` blue"),
    ] {
        let message = read_grid(text).unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
    let with_turn = |turn: &str, first| GridForm { turn: Some(turn.into()), first, ..GridForm::default() };
    let tower = "......./......./......./O....../OX...../OXX....";
    assert_eq!(read_grid_as(tower, &with_turn("o", None)).unwrap().position().turn(), Side::Blue);
    assert!(read_grid_as(tower, &with_turn("o", Some(Side::Red))).unwrap_err().to_string().contains("disagree"));
    assert!(
        read_grid_as("..../..../..../X...", &with_turn("x", None)).unwrap_err().to_string().contains("blue's turn")
    );
}

#[test]
fn arrays_are_held_to_the_same_bounds_as_text() {
    let cells = |count| vec![".".to_owned(); count];
    let flaw = |drawn| Grid::read(&drawn, &GridForm::default()).err().map(|error| error.flaw);
    for drawn in [Drawn::Nested(vec![cells(0); 101]), Drawn::Nested(vec![cells(501); 4]), Drawn::List(cells(2001))] {
        assert_eq!(flaw(drawn), Some(Flaw::TooLarge));
    }
    assert_eq!(flaw(Drawn::Nested(vec![cells(20); 100])), Some(Flaw::Dimensions { columns: 20, rows: 100 }));
    assert_eq!(flaw(Drawn::Nested(vec![cells(9); 9])), None);
}

const TIED: &str = "......./......./......./OX...../OX...../OX.....";

#[test]
fn a_caption_that_names_the_side_to_move_is_followed() {
    let coloured = TIED.replace('O', "B").replace('X', "R");
    for (grid, caption, turn) in [
        (TIED, "O to move", Side::Blue),
        (TIED, "It's O's turn!", Side::Blue),
        (TIED, "Next player: X", Side::Red),
        (TIED, "X played column 2", Side::Blue),
        (TIED, "Connect 4", Side::Red),
        (&coloured, "Blau ist am Zug.", Side::Blue),
        (&coloured, "1234567\nRed: Ann. Blue: Bo. Ann played column 2. Bo resigned. Ann wins.", Side::Blue),
        (&coloured, "1234567\nAna jugó en la columna 1. Turno de Bo.", Side::Red),
        (&TIED.replace('.', "0").replace('O', "2").replace('X', "1"), "Player 2 to play", Side::Blue),
        ("..../..../..../.X..", "Your move, Ann", Side::Blue),
    ] {
        assert_eq!(read_grid(&format!("{grid}\n{caption}")).map(|game| game.position().turn()), Ok(turn), "{caption}");
    }
}

#[test]
fn a_grid_with_a_second_reading_is_refused_with_its_cure() {
    let tall = "+-+-+-+-+\n| | | | |\n| | | | |\n".repeat(3) + "+-+-+-+-+\n| | | | |\n|X| | | |\n+-+-+-+-+";
    for (text, words) in [
        ("....  <- highest row\n....\n....\n....\n.X..", "highest row"),
        ("....\n....\n....\n....\n.XO.  X plays next", "remove its note"),
        ("....\n....\n....\n....\nred blue red blue", "`symbols`"),
        ("[[0,0,0,0], # top\n[0,0,0,0],[0,0,0,0],[0,1,0,0]]", "remove its note"),
        (&format!("{TIED}\nAnn to move"), "send `turn`"),
        (&format!("{TIED}\nYellow to move"), "send `turn`"),
        (&format!("{TIED}\nNot O to move"), "send `turn`"),
        (&format!("{TIED}\nTurn: 2"), "send `turn`"),
        (&format!("X to move\n{TIED}\nO to move"), "disagrees"),
        ("..../..../..../.X..\nX to move", "blue's turn"),
        ("| | | | |\n|-|-|-|-|\n| | | | |\n| | | | |\n| | | | |\n| |X| | |", "send `size`"),
        (&tall, "each row on one line"),
        ("\n\nO X O X\nO X O X\nX O X O\nX O X O", "a space is no cell"),
        ("1234567\n..../..../..../.X..", "7 labels for 4 cells"),
        ("....../....../....../....../....../....../XO....", "`size` 6x7"),
        ("7/7/7/7/7/2ry3", "FEN"),
        ("1ry1/1yr1/ryry/yryr", "FEN"),
        ("⚪⚪⚪⚪/⚪⚪⚪⚪/⚪🟡⚪⚪/⚪🔵⚪⚪", "both mean blue"),
        ("-1 -1 -1 -1/-1 -1 -1 -1/-1 -1 -1 -1/-1 0 1 -1", r#"`symbols` ["-1", "0", "1"]"#),
        ("[[[0 0] [0 0]] [[1 0] [0 1]]]", "two planes"),
    ] {
        let message = read_grid(text).map(|game| game.to_string()).expect_err(text).to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
    let turned = GridForm { size: Some(size("6x7")), ..GridForm::default() };
    let message = read_grid_as("000000000000000000000000100000020000001000", &turned).unwrap_err().to_string();
    assert!(message.contains("`size` 7x6"), "{message}");
}

#[test]
fn tables_and_labels_read_back() {
    for text in [
        "| | | | |\n|-|-|-|-|\n|.|.|.|.|\n|.|.|.|.|\n|.|O|.|.|\n|.|X|X|.|",
        "|.|.|.|.|\n|-|-|-|-|\n|.|.|.|.|\n|.|O|.|.|\n|.|X|X|.|",
        "| |Col 1|Col 2|Col 3|Col 4|\n|-|-|-|-|-|\n|4| | | | |\n|3| | | | |\n|2| |O| | |\n|1| |X|X| |",
        "Row 3: ....\nRow 2: ....\nRow 1: .O..\nRow 0: .XX.",
        "⚪⚪⚪⚪\n⚪⚪⚪⚪\n⚪🟡⚪⚪\n⚪🔴🔴⚪\n:one::two::three::four:",
    ] {
        let read = read_grid(text).map(|game| write_grid(game.position()).concat());
        assert_eq!(read.as_deref(), Ok(".........B...RR."), "{text}");
    }
}
