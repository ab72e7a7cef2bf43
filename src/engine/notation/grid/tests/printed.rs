//! Random positions, printed as programs and people print them.

use crate::engine::notation::{GridForm, Layout, play_moves, read_grid_as, write_grid, write_moves};
use crate::engine::oracle::Random;
use crate::engine::rules::{Game, Side, Size};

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
    lines.extend(["Your move, Ann.", "Connect Four", ""].get(random.below(5)).map(|caption| caption.to_string()));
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
        let moves = write_moves(&random.game(size, discs));
        let played = play_moves(Game::begun_by(first, size), &moves).unwrap();
        let text = print(&played, style, symbols, layout, &mut random);
        let symbols = if are_named { symbols.map(String::from).into() } else { Vec::new() };
        // Without its size, 6x7 can look like the columns of 7x6.
        let (size, turn) = ((size.to_string() == "6x7").then_some(size), Some(played.position().turn().name().into()));
        let form = GridForm { size, turn, symbols, layout, ..GridForm::default() };
        assert_eq!(read_grid_as(&text, &form).map(|game| *game.position()), Ok(*played.position()), "{form:?}\n{text}");
    }
}

/// Adds what people add: a note beside a row, a blank table header, or rows that are two lines tall.
fn annotate(text: &str, style: &Style, random: &mut Random) -> String {
    let mut lines: Vec<_> = text.lines().map(String::from).collect();
    let is_row = |line: &String| line.starts_with(style.row[0]) && line.contains(style.row[1]) && !line.contains("--");
    let blank = |line: &String| line.replace(|it| it != '|', " ");
    let note = ["  <- top", " # row one", "  X plays next", " (full)", " *", " bottom row"][random.below(6)];
    match (random.below(6), lines.iter().position(|line| line.starts_with('|'))) {
        (0, _) => lines[0] += note,
        (1, _) => *lines.last_mut().unwrap() += note,
        (2, _) => {
            let at = random.below(lines.len());
            lines[at] += note;
        }
        (3, Some(top)) if !style.rules_between => {
            let header = [blank(&lines[top]), lines[top].replace(|it| it != '|', "-")];
            lines.splice(top..top, header);
        }
        (4, Some(_)) if style.rules_between => {
            lines = lines.iter().flat_map(|it| is_row(it).then(|| blank(it)).into_iter().chain([it.clone()])).collect();
        }
        _ => {}
    }
    lines.join("\n")
}

#[test]
fn with_captions_and_notes_a_grid_is_read_rightly_or_refused() {
    let (mut random, sizes) = (Random::new(23), Vec::from_iter(Size::all()));
    let (rounds, mut read) = (20_000, 0);
    for round in 0..rounds {
        let (style, (symbols, are_named)) = (&STYLES[round % STYLES.len()], ALPHABETS[round % ALPHABETS.len()]);
        let (size, discs) = (sizes[random.below(sizes.len())], [1, 6, 20, 81].map(|most| random.below(most + 1)));
        let (first, discs) = (Side::ALL[random.below(2)], discs[random.below(4)]);
        let played = play_moves(Game::begun_by(first, size), &write_moves(&random.game(size, discs))).unwrap();
        let turn = played.position().turn();
        let [next, last] = [turn, turn.opponent()].map(|side| symbols[if side == Side::Red { 1 } else { 2 }]);
        let captions = [
            format!("{next} to move"),
            format!("Next: {next}"),
            format!("Player {next}'s turn"),
            format!("Last move: {last}"),
            format!("{last} has just moved"),
            format!("{last} played. Who is next?"),
            format!("After {last}, {next} is next"),
            format!("{} to play.", turn.name()),
            format!("{next} ist dran"),
        ];
        let caption = &captions[random.below(captions.len())];
        let grid = annotate(&print(&played, style, symbols, Layout::RowsDown, &mut random), style, &mut random);
        let text = if random.below(2) == 0 { format!("{caption}\n{grid}") } else { format!("{grid}\n{caption}") };
        let symbols = if are_named { symbols.map(String::from).into() } else { Vec::new() };
        if let Ok(game) = read_grid_as(&text, &GridForm { symbols, ..GridForm::default() }) {
            assert_eq!(game.position(), played.position(), "\n{text}");
            read += 1;
        }
    }
    assert!(read > rounds / 5, "only {read} were read");
}
