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
        let grid = read(&write_grid(played.position()).join("/"), &GridForm::default()).unwrap();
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

/// How one program prints a grid: the start of a row, what is between its cells, its end, and the lines around them.
struct Style {
    row: [&'static str; 3],
    rule: Option<[&'static str; 3]>,
    rules_between: bool,
}

const STYLES: [Style; 9] = [
    Style { row: ["", "", ""], rule: None, rules_between: false },
    Style { row: ["", " ", ""], rule: Some(["", "==", ""]), rules_between: false },
    Style { row: ["| ", " | ", " |"], rule: Some(["+", "---+", ""]), rules_between: true },
    Style { row: ["|", "|", "|"], rule: Some(["-", "--", ""]), rules_between: false },
    Style { row: ["│ ", " │ ", " │"], rule: Some(["├", "───┼", ""]), rules_between: true },
    Style { row: ["  ║ ", " ", " ║"], rule: Some(["  ╚", "══", "╝"]), rules_between: false },
    Style { row: [" ", " | ", " "], rule: Some(["", "---+", ""]), rules_between: true },
    Style { row: ["[", ", ", "]"], rule: None, rules_between: false },
    Style { row: ["[", "][", "]"], rule: None, rules_between: false },
];

/// Symbols for empty, red and blue, and whether they have to be named.
const ALPHABETS: [([&str; 3], bool); 11] = [
    ([".", "X", "O"], false),
    (["0", "1", "2"], false),
    (["_", "r", "y"], false),
    (["-", "x", "o"], false),
    ([" ", "X", "O"], false),
    (["0", "1", "-1"], false),
    (["⬛", "🔴", "🟡"], false),
    ([":white_circle:", ":red_circle:", ":blue_circle:"], false),
    (["⚪", "⚫", "🔴"], true),
    (["*", "a", "A"], true),
    (["<:no:1>", "<:red:22>", "<:blue:333>"], true),
];

fn print(game: &Game, style: &Style, symbols: [&str; 3], layout: Layout, random: &mut Random) -> String {
    let cells = |row: &String| row.chars().map(|cell| symbols[".RB".find(cell).unwrap()]).collect::<Vec<_>>();
    let mut rows: Vec<_> = write_grid(game.position()).iter().map(cells).collect();
    if matches!(layout, Layout::RowsUp | Layout::ColumnsUp) {
        rows.reverse();
    }
    if matches!(layout, Layout::ColumnsUp | Layout::ColumnsDown) {
        rows = (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect();
    }
    let ([start, between, end], width) = (style.row, rows[0].len());
    let rule = style.rule.map(|[start, piece, end]| format!("{start}{}{end}", piece.repeat(width)));
    let has_row_labels = random.below(3) == 0 && start != " ";
    let mut lines = Vec::from_iter(rule.clone());
    for (index, row) in rows.iter().enumerate() {
        let label = if has_row_labels { format!("{} ", rows.len() - index) } else { String::new() };
        lines.push(format!("{label}{start}{}{end}", row.join(between)));
        lines.extend(rule.clone().filter(|_| style.rules_between || index + 1 == rows.len()));
    }
    let labels = ["123456789", "012345678", "ABCDEFGHI"][random.below(3)][..width].chars().map(|it| format!(" {it}"));
    match random.below(3) {
        0 => lines.insert(0, labels.collect()),
        1 => lines.push(labels.collect()),
        _ => {}
    }
    lines.extend(["Player 2 to move.", "Turn: X", ""].get(random.below(5)).map(|caption| caption.to_string()));
    let text = lines.join(["\n", "\r\n"][random.below(2)]);
    if random.below(3) == 0 { format!("```text\n{text}\n```\n") } else { text }
}

#[test]
fn what_programs_print_reads_back() {
    let mut random = Random::new(22);
    let sizes: Vec<_> = Size::all().collect();
    for round in 0..4000 {
        let (style, (symbols, are_named)) = (&STYLES[round % STYLES.len()], ALPHABETS[round % ALPHABETS.len()]);
        // A blank needs bars or brackets to be a cell, and `-1` needs something around it.
        if symbols[0] == " " && !style.row[1].contains(['|', '│', ']']) || symbols[2] == "-1" && style.row[1].is_empty()
        {
            continue;
        }
        let (size, discs) = (sizes[random.below(sizes.len())], random.below(12));
        let (first, layout) = (Side::ALL[random.below(2)], Layout::ALL[random.below(4)]);
        let moves = crate::engine::notation::write_moves(&random.game(size, discs));
        let played = crate::engine::notation::play_moves(Game::begun_by(first, size), &moves).unwrap();
        let text = print(&played, style, symbols, layout, &mut random);
        let symbols = if are_named { symbols.map(String::from).into() } else { Vec::new() };
        let form =
            GridForm { turn: Some(played.position().turn().name().into()), symbols, layout, ..GridForm::default() };
        assert_eq!(read_grid_as(&text, &form).map(|game| *game.position()), Ok(*played.position()), "{form:?}\n{text}");
    }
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
        ("..../..../..../..ab", r#""a" is not a cell"#),
        ("..../..../..../..../GGPP", "name others in `symbols`"),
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
