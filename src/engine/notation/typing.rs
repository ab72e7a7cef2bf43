//! What keyboards and chat apps add to a character without changing its meaning.

/// `text` without invisible marks, with keycaps as digits and full-width forms as ASCII, and trimmed.
pub(crate) fn plain(text: &str) -> String {
    let text = plain_untrimmed(text);
    if text.trim().len() == text.len() { text } else { text.trim().to_owned() }
}

pub(super) fn plain_untrimmed(text: &str) -> String {
    let plain = |character| match character {
        '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(character as u32 - 0xfee0),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '、' => Some(','),
        _ => Some(character),
    };
    let text: String = text.chars().filter_map(plain).collect();
    if !text.contains(':') {
        return text;
    }
    let keycaps = [":zero:", ":one:", ":two:", ":three:", ":four:", ":five:", ":six:", ":seven:", ":eight:", ":nine:"];
    keycaps.iter().enumerate().fold(text, |text, (digit, code)| text.replace(code, &digit.to_string()))
}

/// A user's text for an error message: in quotes, with control characters escaped, and cut short if long.
pub(crate) fn quoted(text: &str) -> String {
    const MOST_CHARACTERS: usize = 40;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Checks a name or a symbol that others will be shown. Nothing in it may break a line, or reverse the text after it.
pub(crate) fn check_line(text: &str) -> Result<(), &'static str> {
    let is_unruly = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !(1..=64).contains(&text.chars().count()) {
        Err("must have 1 to 64 characters")
    } else if text.contains(is_unruly) {
        Err("must not hold control characters or line breaks")
    } else {
        Ok(())
    }
}
