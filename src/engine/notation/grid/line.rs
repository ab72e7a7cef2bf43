//! One line of a printed grid: its symbols, and what kind of line it can be.

use std::collections::HashSet;

use super::symbols::Alphabet;

/// A line of text, split into its symbols. A word that is not made of cells is one symbol.
pub(super) struct Line {
    pub(super) text: String,
    pub(super) symbols: Vec<String>,
}

impl Line {
    pub(super) fn new(text: &str, alphabet: &Alphabet) -> Self {
        let text = with_bare_label(text).unwrap_or_else(|| text.to_owned());
        Self { symbols: symbols(&text, alphabet), text }
    }

    pub(super) fn bars(&self) -> usize {
        self.text.matches(is_bar).count()
    }

    pub(super) fn indent(&self) -> usize {
        self.text.chars().take_while(|it| it.is_whitespace()).count()
    }

    pub(super) fn has_blank_cell(&self) -> bool {
        let parts: Vec<_> = self.text.split(is_bar).collect();
        parts.len() >= 4 && parts[1..parts.len() - 1].iter().any(|part| !part.is_empty() && part.trim().is_empty())
    }

    /// Whether it is blank, or a Markdown code fence.
    pub(super) fn is_blank(&self) -> bool {
        let language = self.text.trim().strip_prefix("```");
        self.symbols.is_empty() && self.bars() < 2
            || language.is_some_and(|name| name.len() < 12 && name.bytes().all(|it| it.is_ascii_lowercase()))
    }

    /// The labels, if it is a line such as `1 2 3 4`, `a b c d` or `Col 0 | Col 1 | Col 2 | Col 3`.
    pub(super) fn labels(&self) -> Option<String> {
        let symbols =
            || self.symbols.iter().map(String::as_str).filter(|it| !it.is_empty() && !is_stroke(it) && *it != ":");
        let heading = symbols().next().filter(|it| it.to_lowercase().starts_with('c'));
        labels(symbols()).or_else(|| labels(symbols().filter(|&it| Some(it) != heading)))
    }

    pub(super) fn has_word(&self, alphabet: &Alphabet) -> bool {
        self.symbols.iter().any(|symbol| is_word(symbol, alphabet))
    }

    /// Whether a line with words could also be a row of this width: one with a note beside it, or with unknown symbols.
    pub(super) fn may_be_row(&self, width: usize, alphabet: &Alphabet) -> bool {
        let has_few_kinds = |symbols: &[String]| HashSet::<&String>::from_iter(symbols).len() <= 3;
        let is_cell = |symbol: &String| alphabet.mark(symbol).is_some();
        let spells_row = |word: &String| {
            let letters: Vec<_> = word.chars().map(String::from).collect();
            letters.len() == width && has_few_kinds(&letters) || letters.windows(width).any(|it| it.iter().all(is_cell))
        };
        // A row can also have both known and unknown symbols, as `..ab` does.
        let is_partly_cells = |run: &str| {
            let cells: Vec<_> = run.chars().filter(|it| is_cell(&it.to_string())).collect();
            let is_alone = run == self.text.trim() && !run.ends_with(':') && !cells.is_empty();
            run.chars().count() == width && (is_alone || cells.iter().filter(|it| !it.is_alphabetic()).count() >= 2)
        };
        self.bars() >= 3
            || self.text.split(is_padding).any(is_partly_cells)
            || self.symbols.split(|it| is_word(it, alphabet)).any(|run| run.len() >= 4 && run.iter().any(is_cell))
            || self.symbols.windows(width).any(has_few_kinds)
            || self.symbols.iter().any(spells_row)
    }
}

fn is_word(symbol: &str, alphabet: &Alphabet) -> bool {
    symbol.chars().count() > 1 && symbol.chars().all(char::is_alphabetic) && alphabet.mark(symbol).is_none()
}

/// The line with a row label such as `Row 3:` or `3)` reduced to its digit.
fn with_bare_label(text: &str) -> Option<String> {
    let start = text.trim_start();
    let label = start.get(..3).filter(|it| it.eq_ignore_ascii_case("row")).map_or(start, |_| start[3..].trim_start());
    let rest = label.strip_prefix(|it: char| it.is_ascii_digit())?;
    let after_mark = rest.strip_prefix([':', ')']).filter(|_| short_code(rest).is_none());
    (after_mark.is_some() || label.len() < start.len())
        .then(|| format!("{} {}", &label[..1], after_mark.unwrap_or(rest)))
}

pub(super) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║' | '¦')
}

/// What may stand around a cell.
fn is_padding(character: char) -> bool {
    character.is_whitespace()
        || is_bar(character)
        || matches!(character, ',' | ';' | '[' | ']' | '(' | ')' | '{' | '}' | '\'' | '"' | '`')
}

/// An item that is one cell: `1.0` is `1`, and the null of any language is a blank.
pub(super) fn item(text: &str, alphabet: &Alphabet) -> String {
    let text = text.trim();
    let whole =
        text.split_once('.').filter(|(whole, zeros)| whole.parse::<i8>().is_ok() && zeros.bytes().all(|it| it == b'0'));
    match whole {
        _ if alphabet.own_at_start(text) == Some(text) => text.to_owned(),
        Some((whole, _)) => whole.replace("-0", "0"),
        None if ["null", "none", "nil", "nan"].iter().any(|null| null.eq_ignore_ascii_case(text)) => String::new(),
        None => text.to_owned(),
    }
}

/// The symbols on a line, whether or not they are cells.
pub(super) fn symbols(line: &str, alphabet: &Alphabet) -> Vec<String> {
    let words: Vec<_> = line.split(is_padding).filter(|word| !word.is_empty()).collect();
    // Among single cells, `-1` and `1.` are items. Anywhere else they are two cells each.
    let has_items = words.len() >= 4
        && words.iter().all(|word| word.chars().count() == 1 || word.len() < 16 && is_item(word, alphabet));
    let mut found = Vec::new();
    let mut rest = line;
    while let Some(character) = rest.chars().next() {
        let word = if has_items { &rest[..rest.find(is_padding).unwrap_or(rest.len())] } else { "" };
        let letters = &rest[..rest.find(|it: char| !it.is_alphabetic()).unwrap_or(rest.len())];
        let own = alphabet.own_at_start(rest).or_else(|| short_code(rest));
        let (length, new) = if !word.is_empty() {
            (word.len(), vec![item(word, alphabet)])
        } else if let Some(own) = own.filter(|own| own.len() >= letters.len()) {
            (own.len(), vec![own.to_owned()])
        } else if !letters.is_empty() {
            (letters.len(), alphabet.spell(letters).unwrap_or_else(|| vec![item(letters, alphabet)]))
        } else if let Some(length) = quoted_length(rest) {
            let inside = symbols(&rest[1..length - 1], alphabet);
            (length, if inside.is_empty() { vec![String::new()] } else { inside })
        } else if rest.starts_with("[ ]") || rest.starts_with("( )") {
            (3, vec![String::new()])
        } else {
            (character.len_utf8(), Vec::from_iter((!is_padding(character)).then(|| character.to_string())))
        };
        found.extend(new);
        rest = &rest[length..];
    }
    found
}

/// The words, numbers and symbols of a sentence, without its punctuation.
pub(super) fn words<'a>(sentence: &'a str, alphabet: &Alphabet) -> Vec<&'a str> {
    let mut found = Vec::new();
    let mut rest = sentence;
    while let Some(first) = rest.chars().next() {
        let is_alike =
            |it: char| first.is_alphabetic() && it.is_alphabetic() || it.is_numeric() && !first.is_alphabetic();
        let starts_run = first.is_alphanumeric() || first == '-';
        let end =
            rest.char_indices().skip(1).find(|&(_, it)| !starts_run || !is_alike(it)).map_or(rest.len(), |it| it.0);
        let own = alphabet.own_at_start(rest).or_else(|| short_code(rest));
        let (word, after) = rest.split_at(end.max(own.map_or(0, str::len)));
        let is_punctuation = word.chars().all(|it| is_padding(it) || ":=-*#’".contains(it));
        found.extend((own.is_some() || !is_punctuation).then_some(word));
        rest = after;
    }
    found
}

fn is_item(word: &str, alphabet: &Alphabet) -> bool {
    let item = item(word, alphabet);
    item == "-1" || item != word || alphabet.mark(word).is_some()
}

/// A chat app's name for an emoji, such as `:red_circle:` or `<:disc:1234>`.
fn short_code(text: &str) -> Option<&str> {
    const LONGEST_CODE: usize = 64;
    let (open, close) = if text.starts_with('<') { ('<', '>') } else { (':', ':') };
    let (name, _) = text[..text.floor_char_boundary(LONGEST_CODE)].strip_prefix(open)?.split_once(close)?;
    let is_name = name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_:".contains(&byte));
    is_name.then(|| &text[..name.len() + 2])
}

/// The length of the quotation that `text` begins with, quotes included.
fn quoted_length(text: &str) -> Option<usize> {
    let quote = text.chars().next().filter(|it| matches!(it, '\'' | '"'))?;
    text[1..].find(quote).map(|end| end + 2)
}

/// Whether a line could be a border, or a rule between rows.
pub(super) fn is_stroke(line: &str) -> bool {
    let is_stroke = |c: char| {
        matches!(c, '-' | '_' | '=' | '+' | '~' | '‾' | '¯' | '/' | '\\' | '\u{2500}'..='\u{259f}') && !is_bar(c)
    };
    line.contains(is_stroke) && line.chars().all(|c| is_stroke(c) || is_padding(c) || c == ':')
}

/// These symbols as one string, if they count columns or rows: from 0, 1 or `a`, in either direction.
pub(super) fn labels<'a>(symbols: impl Iterator<Item = &'a str>) -> Option<String> {
    let run = symbols.collect::<Vec<_>>();
    let text = run.concat().to_ascii_lowercase();
    let counts = |text: &str| ["0123456789", "123456789", "abcdefghi"].iter().any(|all| all.starts_with(text));
    let is_in_order = counts(&text) || counts(&text.chars().rev().collect::<String>());
    (text.len() >= 4 && !run.contains(&"") && is_in_order).then_some(text)
}
