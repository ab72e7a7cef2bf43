//! The weights of the terms by which moves are ordered. They are data, in the form that `fourinarow tune` prints.

use std::fmt;
use std::sync::LazyLock;

use super::ordering::{self, QUICK_TERMS, TERMS};

/// What `fourinarow tune --size 7x7 --steps 32000` prints.
const TUNED: &str = include_str!("tuned.txt");

/// Where the tuner starts.
const ROUGH: &str = include_str!("rough.txt");

/// The situation of the side to move. Each has weights of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Role {
    /// Whether the node is far enough from its horizon for the dearer terms to be counted.
    pub(super) is_thorough: bool,
    /// Whether the mover would play the last disc of a full board.
    pub(super) has_last_disc: bool,
    /// Whether the mover has to win, and not just to hold out.
    pub(super) is_attacking: bool,
}

impl Role {
    pub(super) const COUNT: usize = 8;

    /// How many terms the role with this index weighs.
    pub(super) const fn terms(index: usize) -> usize {
        if index < Self::COUNT / 2 { TERMS } else { QUICK_TERMS }
    }

    /// The role's column in a file of weights.
    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        4 * !self.is_thorough as usize + 2 * !self.has_last_disc as usize + self.is_attacking as usize
    }
}

/// A weight for each role and term. They are as wide as a bitboard, so that they load straight into its lanes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Weights(pub(super) [[i64; TERMS]; Role::COUNT]);

impl Weights {
    pub(super) fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Weights> = LazyLock::new(|| Weights::read(TUNED));
        &BUILT_IN
    }

    pub(super) fn rough() -> Self {
        Self::read(ROUGH)
    }

    /// Reads one of the two files. A test holds that each is just what its weights print as.
    fn read(text: &str) -> Self {
        let mut weights = [[0; TERMS]; Role::COUNT];
        for (term, line) in text.lines().filter(|line| !line.starts_with('#')).enumerate() {
            for (role, weight) in line.split_whitespace().filter_map(|word| word.parse().ok()).enumerate() {
                weights[role][term] = weight;
            }
        }
        Self(weights)
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:<30}{:^32}{:>22}", "# The horizon is", "long", "short")?;
        writeln!(f, "{:<30}{}", "# The last disc is the", "         mover's      opponent's".repeat(2))?;
        writeln!(f, "{:<30}{}", "# The mover", " defends attacks".repeat(4))?;
        for (term, name) in ordering::names().into_iter().enumerate() {
            write!(f, "{name:<30}")?;
            self.0.iter().try_for_each(|role| write!(f, "{:8}", role[term]))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_file_names_every_term_in_order_and_weighs_none_that_is_not_counted() {
        for (weights, text) in [(Weights::built_in(), TUNED), (&Weights::rough(), ROUGH)] {
            assert_eq!(weights.to_string(), text);
            for (role, weights) in weights.0.iter().enumerate() {
                assert!(weights[Role::terms(role)..].iter().all(|&weight| weight == 0));
            }
        }
    }
}
