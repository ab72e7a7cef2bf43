//! A grid's cells, once its decoration is gone.

use super::Flaw;

/// Cells, and nothing else.
pub(super) enum Sheet<T> {
    Lines(Vec<Vec<T>>),
    Run(Vec<T>),
}

impl<T> Sheet<T> {
    pub(super) fn cells(&self) -> impl Iterator<Item = &T> {
        match self {
            Self::Lines(lines) => lines.as_slice(),
            Self::Run(cells) => std::slice::from_ref(cells),
        }
        .iter()
        .flatten()
    }

    pub(super) fn try_map<U>(&self, read: impl Fn(&T) -> Result<U, Flaw>) -> Result<Sheet<U>, Flaw> {
        let read_all = |cells: &Vec<T>| cells.iter().map(&read).collect();
        match self {
            Self::Lines(lines) => lines.iter().map(read_all).collect::<Result<_, _>>().map(Sheet::Lines),
            Self::Run(cells) => read_all(cells).map(Sheet::Run),
        }
    }
}
