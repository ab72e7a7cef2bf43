//! Sizes, and words from a closed set.

use super::{plain, quoted};
use crate::engine::rules::Size;

/// Text that names no board size.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a board size: write columns by rows, each from 4 to 9, such as 7x6", quoted(.0))]
pub(crate) struct SizeError(String);

/// Reads `7x6`, in either case, with `×` or `*` for the `x`, and with any spaces.
pub(crate) fn read_size(text: &str) -> Result<Size, SizeError> {
    let read = |text: &str| {
        let (columns, rows) = text.split_once(['x', 'X', '×', '*'])?;
        Size::new(columns.trim().parse().ok()?, rows.trim().parse().ok()?).ok()
    };
    read(&plain(text)).ok_or_else(|| SizeError(text.to_owned()))
}

/// A word that is none of the choices.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{} is not one of {}{}", quoted(.given), .choices.join(", "), .suggestion)]
pub(crate) struct NameError {
    given: String,
    choices: Vec<&'static str>,
    suggestion: String,
}

/// The choice that `text` names, in any letter case.
pub(crate) fn read_name<T: Copy>(text: &str, choices: &[T], name: fn(T) -> &'static str) -> Result<T, NameError> {
    let wanted = plain(text).replace(['-', ' '], "_");
    choices.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(&wanted)).ok_or_else(|| {
        let choices: Vec<_> = choices.iter().copied().map(name).collect();
        let suggestion = nearest(&wanted, &choices).map(|name| format!("; the nearest is {name}")).unwrap_or_default();
        NameError { given: text.to_owned(), choices, suggestion }
    })
}

/// The known name that is most like `text`, unless none is like it at all.
pub(crate) fn nearest(text: &str, known: &[&'static str]) -> Option<&'static str> {
    let text: String = text.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&text, name);
    known.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|name| likeness(name) > 0.7)
}
