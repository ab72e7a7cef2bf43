//! A record's games in the order of play, as a B-tree in which each span knows its own streaks.
//!
//! A game that is sent late may lengthen a streak or split one, anywhere in a history. Here that changes one node on
//! each level, and a million games have four. A node is stored as a JSON array of spans.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Result;

/// The most spans in a node.
const FAN: usize = 64;

/// Where the nodes below the root are kept.
pub(super) trait Nodes {
    fn get(&mut self, number: i64) -> Result<Timeline>;
    fn set(&mut self, number: i64, node: &Timeline) -> Result<()>;
    fn add(&mut self, node: &Timeline) -> Result<i64>;
}

/// The runs of wins in some consecutive games.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Streaks {
    games: i64,
    opening: i64,
    pub(super) closing: i64,
    pub(super) best: i64,
}

impl Streaks {
    fn then(self, later: Self) -> Self {
        Self {
            games: self.games + later.games,
            opening: self.opening + if self.opening == self.games { later.opening } else { 0 },
            closing: later.closing + if later.closing == later.games { self.closing } else { 0 },
            best: self.best.max(later.best).max(self.closing + later.opening),
        }
    }
}

/// One game, or all those beneath a node.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(from = "[i64; 6]", into = "[i64; 6]")]
pub(super) struct Span {
    /// When its first game was played, in microseconds.
    from: i64,
    streaks: Streaks,
    /// The numbers of nodes begin at 1.
    node: Option<i64>,
}

impl Span {
    pub(super) fn game(played_at: Timestamp, is_win: bool) -> Self {
        let wins = is_win.into();
        let streaks = Streaks { games: 1, opening: wins, closing: wins, best: wins };
        Self { from: played_at.as_microsecond(), streaks, node: None }
    }
}

impl From<[i64; 6]> for Span {
    fn from([from, games, opening, closing, best, node]: [i64; 6]) -> Self {
        Self { from, streaks: Streaks { games, opening, closing, best }, node: (node != 0).then_some(node) }
    }
}

impl From<Span> for [i64; 6] {
    fn from(Span { from, streaks: Streaks { games, opening, closing, best }, node }: Span) -> Self {
        [from, games, opening, closing, best, node.unwrap_or(0)]
    }
}

/// A node, and so all that is beneath it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Timeline(Vec<Span>);

impl Timeline {
    /// The timeline of games that are in order already.
    pub(super) fn of(mut spans: Vec<Span>, nodes: &mut impl Nodes) -> Result<Self> {
        while spans.len() > FAN {
            spans = spans.chunks(FAN).map(|chunk| Self(chunk.into()).store(nodes)).collect::<Result<_>>()?;
        }
        Ok(Self(spans))
    }

    pub(super) fn streaks(&self) -> Streaks {
        self.0.iter().fold(Streaks::default(), |earlier, span| earlier.then(span.streaks))
    }

    /// Puts a game after all that were played at the same time or earlier.
    pub(super) fn insert(&mut self, game: Span, nodes: &mut impl Nodes) -> Result<()> {
        if let Some(later) = self.insert_or_split(game, true, nodes)? {
            self.0 = vec![self.store(nodes)?, later.store(nodes)?];
        }
        Ok(())
    }

    /// Returns the part that no longer fits this node, if any. `is_last` tells that no node follows this one.
    fn insert_or_split(&mut self, game: Span, is_last: bool, nodes: &mut impl Nodes) -> Result<Option<Self>> {
        let after = self.0.partition_point(|span| span.from <= game.from);
        let is_last = is_last && after == self.0.len();
        let index = after.saturating_sub(1);
        match self.0.get(index).and_then(|span| span.node) {
            None => self.0.insert(after, game),
            Some(number) => {
                let mut child = nodes.get(number)?;
                let later = child.insert_or_split(game, is_last, nodes)?;
                nodes.set(number, &child)?;
                self.0[index] = child.span(number);
                if let Some(later) = later {
                    self.0.insert(index + 1, later.store(nodes)?);
                }
            }
        }
        // Most games come last, and the node that they leave behind is best left full.
        Ok((self.0.len() > FAN).then(|| Self(self.0.split_off(if is_last { FAN } else { FAN / 2 }))))
    }

    fn store(&self, nodes: &mut impl Nodes) -> Result<Span> {
        Ok(self.span(nodes.add(self)?))
    }

    fn span(&self, number: i64) -> Span {
        Span { from: self.0[0].from, streaks: self.streaks(), node: Some(number) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::oracle::Random;

    #[derive(Default)]
    struct Memory {
        nodes: Vec<String>,
        reads: usize,
    }

    impl Nodes for Memory {
        fn get(&mut self, number: i64) -> Result<Timeline> {
            self.reads += 1;
            Ok(serde_json::from_str(&self.nodes[number as usize - 1]).unwrap())
        }

        fn set(&mut self, number: i64, node: &Timeline) -> Result<()> {
            self.nodes[number as usize - 1] = serde_json::to_string(node).unwrap();
            Ok(())
        }

        fn add(&mut self, node: &Timeline) -> Result<i64> {
            self.nodes.push(serde_json::to_string(node).unwrap());
            Ok(self.nodes.len() as i64)
        }
    }

    #[test]
    fn streaks_are_those_of_the_sorted_games_and_a_game_reads_one_path() {
        let mut random = Random::new(3);
        let span = |(second, is_win): (usize, bool)| Span::game(Timestamp::from_second(second as i64).unwrap(), is_win);
        for (at_first, spread, odds) in [(0, 1000, 3), (0, 5, 9), (4000, 9000, 400), (4090, 1, 60), (4096, 300, 9000)] {
            let mut draw = || (random.below(spread), random.below(odds) > 0);
            let mut games: Vec<_> = (0..at_first).map(|_| draw()).collect();
            games.sort_by_key(|game| game.0);
            let mut memory = Memory::default();
            let mut timeline = Timeline::of(games.iter().copied().map(span).collect(), &mut memory).unwrap();
            for _ in 0..400 {
                let game = draw();
                games.insert(games.partition_point(|other| other.0 <= game.0), game);
                memory.reads = 0;
                timeline.insert(span(game), &mut memory).unwrap();
                let runs: Vec<_> = games.split(|game| !game.1).map(|run| run.len() as i64).collect();
                let Streaks { closing, best, .. } = timeline.streaks();
                assert_eq!((Some(&closing), Some(&best)), (runs.last(), runs.iter().max()));
                assert!(memory.reads <= 2);
            }
        }
    }
}
