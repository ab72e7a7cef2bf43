use std::fmt;

/// One of the two players. Red moves first, unless a game is begun otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    /// The first player, as a rule.
    Red,
    /// The second player, as a rule.
    Blue,
}

impl Side {
    /// Both sides, in the usual order of play.
    pub const ALL: [Self; 2] = [Self::Red, Self::Blue];

    /// The other side.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Red => Self::Blue,
            Self::Blue => Self::Red,
        }
    }

    /// `"red"` or `"blue"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Red => "red",
            Self::Blue => "blue",
        }
    }

    /// Whose turn it is with this many discs on the board, if this side began.
    pub(crate) const fn to_move(self, discs: usize) -> Self {
        if discs.is_multiple_of(2) { self } else { self.opponent() }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
