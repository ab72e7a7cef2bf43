//! What the text above or below a grid says about whose turn it is.
//!
//! A sentence counts as understood only if every word in it is known. Any other sentence might name the side to move,
//! so the grid is then refused unless its discs or the request settle that.

use super::line::{self, Line};
use super::symbols::{Alphabet, Mark};
use crate::engine::rules::Side;

/// A sentence that names one side says that it is to move if it has one of these words. The languages are those of our
/// own captions.
const TURN_WORDS: &str = "to turn next current zug turno jouer vez";
/// Words that change nothing in a sentence about the turn, and that say nothing of it in a title.
const PLAIN_WORDS: &str = "player it is s now move moves play plays go column ist am de doit \
    the a in board grid game state position here connect four row np array tensor dtype int uint float object";
const COLOUR_NAMES: [&str; 2] = ["red rojo rot rouge vermelho", "blue yellow azul blau bleu"];
/// What comes before the column of the last move in our own captions.
const PLAYED: [&str; 5] =
    [" played column ", " jugó en la columna ", " hat Spalte ", " a joué la colonne ", " jogou na coluna "];

/// What all the captions of one grid say.
#[derive(Debug, Default)]
pub(super) struct Captions {
    /// Each side that is said to be next.
    pub(super) turns: Vec<Side>,
    /// The numbers of the columns that are said to have been played last.
    pub(super) last_columns: Vec<usize>,
    /// The first caption with a sentence that was not understood.
    pub(super) unclear: Option<String>,
    /// Whether one speaks of columns and of 0.
    pub(super) mentions_column_zero: bool,
}

impl Captions {
    /// `discs` are the symbols of the discs on the board.
    pub(super) fn read(lines: &[&Line], discs: &[&String], alphabet: &Alphabet) -> Self {
        let mut captions = Self::default();
        for Line { text, symbols } in lines {
            let after_played = PLAYED.iter().flat_map(|phrase| text.split(phrase).skip(1));
            captions.last_columns.extend(after_played.filter_map(|rest| rest.get(..1)?.parse::<usize>().ok()));
            captions.mentions_column_zero |= text.to_lowercase().contains("col") && symbols.iter().any(|it| it == "0");
            for sentence in text.split(['.', '!', ';']) {
                match turn_in(sentence, discs, alphabet) {
                    Some(turn) => captions.turns.extend(turn),
                    None => _ = captions.unclear.get_or_insert_with(|| text.trim().to_owned()),
                }
            }
        }
        captions
    }
}

/// The side that a sentence says is next, if it names one. The outer `None` means that it was not understood.
fn turn_in(sentence: &str, discs: &[&String], alphabet: &Alphabet) -> Option<Option<Side>> {
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    let words = line::words(sentence, alphabet);
    let lower: Vec<_> = words.iter().map(|word| word.to_lowercase()).collect();
    let has = |list| lower.iter().any(|word| is_in(list, word));
    // Nothing says whether X or O is the one that a caption calls red.
    let has_colours = alphabet.is_own() || !discs.iter().any(|disc| is_in("x o 1 2 -1", &disc.to_lowercase()));
    let mut sides = Vec::new();
    for (index, (word, lower)) in words.iter().zip(&lower).enumerate() {
        let is_number = word.parse::<i32>().is_ok();
        let before = index.checked_sub(1).map(|before| words[before].to_lowercase()).unwrap_or_default();
        let is_on_board = discs.is_empty() || discs.iter().any(|disc| disc.eq_ignore_ascii_case(word));
        match (alphabet.mark(word), COLOUR_NAMES.iter().position(|names| is_in(names, lower))) {
            (Some(Mark::Disc(side)), _) if is_on_board && (!is_number || before == "player") => sides.push(side),
            (_, Some(colour)) if has_colours => sides.push(Side::ALL[colour]),
            // In "Turn: 2", the number may be a player.
            _ if is_number && (before == "column" || !is_in("0 1 2 -1", word)) => {}
            _ if is_in(PLAIN_WORDS, lower) || is_in(TURN_WORDS, lower) || lower == "played" => {}
            _ => return None,
        }
    }
    match (&sides[..], has(TURN_WORDS), has("played")) {
        ([], _, false) => Some(None),
        ([side], true, false) => Some(Some(*side)),
        ([side], false, true) => Some(Some(side.opponent())),
        _ => None,
    }
}
