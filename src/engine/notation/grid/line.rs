//! One line of a printed grid: its symbols, and whether it is only decoration.

use super::symbols::{Alphabet, Mark};

/// A line of text, split into its symbols.
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) symbols: Vec<String>,
}

impl<'a> Line<'a> {
    pub(super) fn new(text: &'a str, alphabet: &Alphabet) -> Self {
        Self { text, symbols: symbols(text, alphabet) }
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

    pub(super) fn is_blank(&self) -> bool {
        self.symbols.is_empty() && self.bars() < 3
    }

    pub(super) fn is_labels(&self) -> bool {
        are_labels(self.symbols.iter().map(String::as_str).filter(|it| !it.is_empty()))
    }

    pub(super) fn is_fence(&self) -> bool {
        let language = self.text.trim().strip_prefix("```");
        language.is_some_and(|name| name.len() < 12 && name.bytes().all(|it| it.is_ascii_lowercase()))
    }

    /// Whether it is words, and not a row with symbols that are unknown.
    pub(super) fn is_caption(&self, alphabet: &Alphabet) -> bool {
        let empties = self.symbols.iter().filter(|symbol| alphabet.mark(symbol) == Some(Mark::Empty)).count();
        let codes = self.symbols.iter().filter(|it| short_code(it).is_some());
        let without_codes = codes.fold(self.text.to_owned(), |text, code| text.replace(code, " "));
        let is_word = |word: &str| {
            let has_vowel =
                word.contains(['a', 'e', 'i', 'o', 'u']) || word.len() > 3 && word.contains(['A', 'E', 'I', 'O', 'U']);
            word.len() >= 2 && has_vowel && symbols(word, alphabet).iter().any(|it| alphabet.mark(it).is_none())
        };
        2 * empties < self.symbols.len() && without_codes.split(|c: char| !c.is_ascii_alphabetic()).any(is_word)
    }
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
        let (length, symbol) = if has_items && !word.is_empty() {
            (word.len(), Some(item(word, alphabet)))
        } else if let Some(own) = alphabet.own_at_start(rest).or_else(|| short_code(rest)) {
            (own.len(), Some(own.to_owned()))
        } else if let Some(length) = quoted_length(rest) {
            let inside = symbols(&rest[1..length - 1], alphabet);
            found.extend(if inside.is_empty() { vec![String::new()] } else { inside });
            (length, None)
        } else if rest.starts_with("[ ]") || rest.starts_with("( )") {
            (3, Some(String::new()))
        } else if let Some(null) = ["None", "null"].into_iter().find(|null| rest.starts_with(null)) {
            (null.len(), Some(String::new()))
        } else {
            (character.len_utf8(), (!is_padding(character)).then(|| character.to_string()))
        };
        found.extend(symbol);
        rest = &rest[length..];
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

/// Whether these symbols count columns or rows: from 0, 1 or `a`, in either direction.
pub(super) fn are_labels<'a>(symbols: impl Iterator<Item = &'a str>) -> bool {
    let run = symbols.collect::<Vec<_>>();
    let text = run.concat().to_ascii_lowercase();
    let counts = |text: &str| ["0123456789", "123456789", "abcdefghi"].iter().any(|all| all.starts_with(text));
    run.len() >= 4 && text.len() == run.len() && (counts(&text) || counts(&text.chars().rev().collect::<String>()))
}
