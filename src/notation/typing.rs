//! What keyboards and chat apps add to a character without changing its meaning.

/// `text` without invisible marks or keycaps, with full-width forms as ASCII, and trimmed.
pub(crate) fn plain(text: &str) -> String {
    let plain = |character| match character {
        '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(character as u32 - 0xfee0),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '、' => Some(','),
        _ => Some(character),
    };
    let text: String = text.chars().filter_map(plain).collect();
    if text.trim().len() == text.len() { text } else { text.trim().to_owned() }
}

/// A user's text for an error message: in quotes, with control characters escaped, and cut short if long.
pub(crate) fn quoted(text: &str) -> String {
    const MOST_CHARACTERS: usize = 40;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
