//! Finding the moves on a line that has no header above it. They come first, and a score or a note may follow.

use super::error::LineError;
use crate::engine::notation;
use crate::engine::rules::{Score, Size};

pub(super) const fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

/// Whatever follows the moves is ignored, unless it may as well be more moves.
pub(super) fn moves_at_start(line: &str, size: Size, zero_based: bool) -> Result<&str, LineError> {
    let opens_cell = [",\"", ";\"", "\t\""].iter().any(|opening| line.contains(opening)) || line.starts_with('"');
    if opens_cell && line.matches('"').count() % 2 == 1 {
        return Err(LineError::OpenQuote);
    }
    let closing = [('[', ']'), ('(', ')'), ('"', '"')].into_iter().find(|&(open, _)| line.starts_with(open));
    if let Some(end) = closing.and_then(|(_, close)| line[1..].find(close)) {
        let (enclosed, rest) = line.split_at(end + 2);
        let next = rest.trim_start_matches(is_separator);
        return match enclosed.trim_matches('"') {
            // Quotes around each of several columns do not end the moves, and nor do brackets around each pair.
            _ if enclosed.len() == 3 && rest.matches('"').count() > 2 || next.starts_with(['[', '(']) => Ok(line),
            moves if are_more_moves(moves, &words_of(rest), size, zero_based) => Err(LineError::MoreMoves(next.into())),
            moves => Ok(moves),
        };
    }
    let (first, rest) = line.split_at(line.find(is_separator).unwrap_or(line.len()));
    let words = words_of(rest);
    let without_score =
        line.rsplit_once(is_separator).filter(|(_, last)| last.parse::<i8>().is_ok()).map_or(line, |(moves, _)| moves);
    if first == "-" {
        Ok("")
    } else if matches!(first.as_bytes(), [b'a'..=b'i' | b'A'..=b'I', b'0'..=b'9']) {
        Ok(without_score)
    } else if notation::without_decimals(first) == first && (first.starts_with("1.") || first.starts_with("1)")) {
        Ok(if notation::read_moves(line, size).is_ok() { line } else { without_score })
    } else if are_more_moves(first, &words, size, zero_based) {
        Err(LineError::MoreMoves(words.join(" ")))
    } else if first.chars().count() <= 1 {
        Ok(one_by_one(line, &words))
    } else {
        Ok(first)
    }
}

fn words_of(text: &str) -> Vec<&str> {
    text.split(is_separator).map(|word| word.trim_matches('"')).filter(|word| !word.is_empty()).collect()
}

/// Whether the `words` after the `first` could be the real moves, as after an id, or could continue them.
fn are_more_moves(first: &str, words: &[&str], size: Size, zero_based: bool) -> bool {
    let is_column = |character: char| match character.to_digit(10) {
        Some(digit) => (1..=size.columns()).contains(&(digit as usize + usize::from(zero_based))),
        None => !first.starts_with(char::is_numeric) && notation::read_moves(&character.to_string(), size).is_ok(),
    };
    let is_moves = |word: &&str| notation::without_decimals(word).chars().all(is_column);
    let is_score = |word: &str| word.parse().is_ok_and(|score: f64| score <= Score::win_after(0, size).value().into());
    let are_groups = words.len() > 1 && words[..words.len() - 1].iter().all(|word| word.len() == first.len());
    let is_long = |word: &&&str| word.len() > 1 || first.len() > 1;
    words
        .first()
        .filter(is_long)
        .is_some_and(|next| is_moves(next) && !is_score(next) || are_groups && words.iter().all(is_moves))
}

/// The moves of a line that gives them one by one. After commas, a space ends them; so does any last negative number.
fn one_by_one<'a>(line: &'a str, others: &[&str]) -> &'a str {
    let is_end = |&(at, _): &(usize, &str)| !line[..at].trim_end().ends_with([',', ';']);
    let (moves, rest) =
        line.split_at(line.match_indices(char::is_whitespace).find(is_end).map_or(line.len(), |it| it.0));
    match others {
        [score] if score.parse::<i8>().is_ok_and(|score| score < 0 || moves.chars().count() == 1) => {
            line.split(is_separator).next().unwrap_or(line)
        }
        // In `4,1 4,2` the space does not end the moves.
        _ if moves.chars().count() == 1 || rest.contains([',', ';']) && rest.trim().starts_with(char::is_numeric) => {
            line
        }
        _ => moves,
    }
}
