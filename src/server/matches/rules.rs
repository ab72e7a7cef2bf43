//! The rules of a match: whose turn it is, how it ends, and the clock.
//!
//! Nothing here knows who the players are, where a match is kept, or what time it is.

use std::time::Duration;

use serde::Deserialize;

use crate::engine::notation::{self, MoveError};
use crate::engine::rules::{Game, Outcome, Side, Status};
use crate::server::time::Time;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Match {
    pub(crate) game: Game,
    pub(crate) state: State,
    /// `None` if there is no clock.
    pub(crate) time_per_move: Option<Duration>,
    /// Rises with each change.
    pub(crate) version: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    Waiting { expires: Time },
    Playing { deadline: Option<Time> },
    Finished { end: End, winner: Option<Side> },
}

/// A state without its details.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    Waiting,
    Playing,
    Finished,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum End {
    Line,
    FullBoard,
    Resigned,
    Timeout,
    /// It ended before both sides had moved, and counts for nobody.
    Abandoned,
}

/// What the rules do not allow. The messages name the cure.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the match has not begun: wait for the other player to join")]
    NotBegun,
    #[error("the match has no free seat, because someone else took it: make a new one")]
    NoFreeSeat,
    #[error("the match was called off, or has expired: make a new one")]
    CalledOff,
    #[error("a match can be aborted only until both sides have moved: resign it, if it is not over yet")]
    TooLateToAbort,
    #[error("the match is over ({}): make a new one to play again", .0.name())]
    Over(End),
    #[error("that ply is {}'s to play: wait for your turn", .0.name())]
    NotYourTurn(Side),
    #[error("column {column} was played at ply {ply} already: read the match again")]
    Played { ply: usize, column: usize },
    #[error("the next ply is {next}: read the match again")]
    Ahead { next: usize },
    #[error(transparent)]
    Move(#[from] MoveError),
}

impl Match {
    /// A match that waits for its second player.
    pub(crate) const fn new(game: Game, time_per_move: Option<Duration>, expires: Time) -> Self {
        Self { game, state: State::Waiting { expires }, time_per_move, version: 1 }
    }

    /// The second player sits down.
    pub(crate) fn begin(&mut self, now: Time) -> Result<(), Refusal> {
        match self.state {
            State::Waiting { .. } => self.update_from_board(now),
            State::ABANDONED => return Err(Refusal::CalledOff),
            _ => return Err(Refusal::NoFreeSeat),
        }
        Ok(())
    }

    /// Plays a column, as it was typed, if `ply` is the next. A move that was played before changes nothing.
    pub(crate) fn play(&mut self, side: Side, ply: usize, typed: &str, now: Time) -> Result<(), Refusal> {
        let played = self.game.moves().get(ply.saturating_sub(1)).copied();
        let next = self.game.moves().len() + 1;
        match self.state {
            State::Waiting { .. } => return Err(Refusal::NotBegun),
            State::Finished { end, .. } if played.is_none() => return Err(Refusal::Over(end)),
            _ if ply > next => return Err(Refusal::Ahead { next }),
            _ => {}
        }
        let mut game = self.game_before(ply);
        let turn = game.position().turn();
        if played.is_none() && side != turn {
            return Err(Refusal::NotYourTurn(turn));
        }
        notation::play_typed(&mut game, typed)?;
        match played {
            Some(column) if game.moves().last() != Some(&column) => {
                Err(Refusal::Played { ply, column: column.number() })
            }
            Some(_) if side != turn => Err(Refusal::NotYourTurn(turn)),
            Some(_) => Ok(()),
            None => {
                self.game = game;
                self.update_from_board(now);
                Ok(())
            }
        }
    }

    /// Resigning again changes nothing.
    pub(crate) fn resign(&mut self, side: Side) -> Result<(), Refusal> {
        let resigned = State::Finished { end: End::Resigned, winner: Some(side.opponent()) };
        match self.state {
            State::Waiting { .. } => self.enter(State::ABANDONED),
            State::Playing { .. } => self.enter(resigned),
            state if state == resigned || state == State::ABANDONED => {}
            State::Finished { end, .. } => return Err(Refusal::Over(end)),
        }
        Ok(())
    }

    /// Calls the match off, so that it counts for nobody. Aborting again changes nothing.
    pub(crate) fn abort(&mut self) -> Result<(), Refusal> {
        match self.state {
            State::ABANDONED => {}
            _ if self.can_be_abandoned() => self.enter(State::ABANDONED),
            _ => return Err(Refusal::TooLateToAbort),
        }
        Ok(())
    }

    /// Ends the match if its time has run out.
    pub(crate) fn run_clock(&mut self, now: Time) {
        if self.state.due().is_some_and(|due| now >= due) {
            let timeout = State::Finished { end: End::Timeout, winner: Some(self.game.position().turn().opponent()) };
            self.enter(if self.can_be_abandoned() { State::ABANDONED } else { timeout });
        }
    }

    fn can_be_abandoned(&self) -> bool {
        match self.state {
            State::Waiting { .. } => true,
            State::Playing { .. } => self.game.moves().len() < 2,
            State::Finished { .. } => false,
        }
    }

    /// Counts a change to something other than the play, such as who is shown.
    pub(crate) const fn touch(&mut self) {
        self.version += 1;
    }

    /// How it ended for one side, if it counts.
    pub(crate) fn outcome(&self, side: Side) -> Option<Outcome> {
        match self.state {
            State::Finished { winner: Some(winner), .. } => {
                Some(if winner == side { Outcome::Win } else { Outcome::Loss })
            }
            State::Finished { end: End::FullBoard, .. } => Some(Outcome::Draw),
            _ => None,
        }
    }

    /// The game just before a ply, which counts from 1.
    pub(crate) fn game_before(&self, ply: usize) -> Game {
        let mut game = Game::new(self.game.size());
        for &column in self.game.moves().iter().take(ply.saturating_sub(1)) {
            game.play(column).expect("these moves were played before");
        }
        game
    }

    fn update_from_board(&mut self, now: Time) {
        self.enter(match self.game.status() {
            Status::InProgress { .. } => State::Playing { deadline: self.time_per_move.map(|time| now + time) },
            Status::Won { winner } => State::Finished { end: End::Line, winner: Some(winner) },
            Status::Draw => State::Finished { end: End::FullBoard, winner: None },
        });
    }

    const fn enter(&mut self, state: State) {
        self.state = state;
        self.touch();
    }
}

impl State {
    pub(crate) const ABANDONED: Self = Self::Finished { end: End::Abandoned, winner: None };

    pub(crate) const fn stage(self) -> Stage {
        match self {
            Self::Waiting { .. } => Stage::Waiting,
            Self::Playing { .. } => Stage::Playing,
            Self::Finished { .. } => Stage::Finished,
        }
    }

    /// How it ended and who won, once it is finished.
    pub(crate) const fn ending(self) -> Option<(End, Option<Side>)> {
        if let Self::Finished { end, winner } = self { Some((end, winner)) } else { None }
    }

    /// When the clock ends it.
    pub(crate) const fn due(self) -> Option<Time> {
        match self {
            Self::Waiting { expires } => Some(expires),
            Self::Playing { deadline } => deadline,
            Self::Finished { .. } => None,
        }
    }
}

impl Stage {
    pub(crate) const ALL: [Self; 3] = [Self::Waiting, Self::Playing, Self::Finished];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Playing => "playing",
            Self::Finished => "finished",
        }
    }
}

impl End {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::FullBoard => "full_board",
            Self::Resigned => "resigned",
            Self::Timeout => "timeout",
            Self::Abandoned => "abandoned",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::oracle::{Random, size};
    use crate::engine::rules::Side::{Blue, Red};

    fn at(second: i64) -> Time {
        Time(second * 1_000_000)
    }

    fn waiting(game: &str) -> Match {
        Match::new(game.parse().unwrap(), Some(Duration::from_secs(10)), at(100))
    }

    fn playing(game: &str) -> Match {
        let mut it = waiting(game);
        it.begin(at(0)).unwrap();
        it
    }

    #[test]
    fn a_move_is_a_compare_and_set_on_its_ply() {
        let mut it = playing("43");
        let before = it.clone();
        for (side, ply, typed, expected) in [
            (Red, 1, "d1", Ok(())),
            (Blue, 2, " 3", Ok(())),
            (Red, 1, "5", Err(Refusal::Played { ply: 1, column: 4 })),
            (Blue, 1, "4", Err(Refusal::NotYourTurn(Red))),
            (Blue, 3, "4", Err(Refusal::NotYourTurn(Red))),
            (Blue, 4, "4", Err(Refusal::Ahead { next: 3 })),
        ] {
            assert_eq!((it.play(side, ply, typed, at(5)), &it), (expected, &before), "{ply} {typed}");
        }
        assert!(matches!(it.play(Red, 3, "8", at(5)), Err(Refusal::Move(_))) && it == before);
        assert_eq!(it.play(Red, 3, "4", at(5)), Ok(()));
        assert_eq!((it.state, it.version), (State::Playing { deadline: Some(at(15)) }, before.version + 1));
        assert_eq!(waiting("").play(Red, 1, "4", at(0)), Err(Refusal::NotBegun));
    }

    #[test]
    fn a_match_ends_once_by_a_line_a_full_board_or_a_resignation() {
        let mut won = playing("434343");
        assert_eq!([(); 2].map(|()| won.play(Red, 7, "4", at(0))), [Ok(()), Ok(())]);
        assert_eq!([won.play(Blue, 8, "1", at(0)), won.resign(Blue)], [const { Err(Refusal::Over(End::Line)) }; 2]);
        assert_eq!(
            (Side::ALL.map(|side| won.outcome(side)), won.version),
            ([Some(Outcome::Win), Some(Outcome::Loss)], 3)
        );

        let full = notation::read_moves("1212212134344343", "4x4".parse().unwrap()).unwrap();
        let mut drawn = Match { game: full, ..waiting("") };
        drawn.begin(at(0)).unwrap();
        assert_eq!(drawn.outcome(Red), Some(Outcome::Draw));

        let mut resigned = playing("4");
        assert_eq!(
            [Red, Red, Blue].map(|side| resigned.resign(side)),
            [Ok(()), Ok(()), Err(Refusal::Over(End::Resigned))]
        );
        assert_eq!((resigned.outcome(Blue), resigned.version), (Some(Outcome::Win), 3));
    }

    #[test]
    fn the_clock_beats_the_side_to_move_only_once_both_sides_have_moved() {
        for (mut it, due, outcome, refusal) in [
            (playing("443"), 10, Some(Outcome::Win), Refusal::NoFreeSeat),
            (playing("4"), 10, None, Refusal::CalledOff),
            (waiting(""), 100, None, Refusal::CalledOff),
        ] {
            it.run_clock(at(due - 1));
            assert_eq!(it.state.due(), Some(at(due)));
            it.run_clock(at(due));
            assert_eq!(
                (it.state.stage(), it.outcome(Red), it.begin(at(due))),
                (Stage::Finished, outcome, Err(refusal))
            );
        }
    }

    #[test]
    fn in_any_order_of_actions_a_match_ends_once_and_each_action_can_be_sent_twice() {
        let (mut random, mut ends) = (Random::new(25), std::collections::BTreeSet::new());
        for _ in 0..3000 {
            let (mut it, mut second) = (Match { game: Game::new(size("4x4")), ..waiting("") }, 0);
            for _ in 0..120 {
                let (before, side, kind) = (it.clone(), Side::ALL[random.below(2)], random.below(100));
                let (ply, column) = (it.game.moves().len() + random.below(3), (1 + random.below(5)).to_string());
                second += if kind == 0 { 60 } else { 0 };
                let act = |it: &mut Match| {
                    it.run_clock(at(second));
                    match kind {
                        1 => it.resign(side),
                        2..=4 => it.abort(),
                        5..=20 if before.state.stage() == Stage::Waiting => it.begin(at(second)).or(Ok(())),
                        _ => it.play(side, ply.max(1), &column, at(second)),
                    }
                };
                let (first, after) = (act(&mut it), it.clone());
                assert_eq!((act(&mut it), &it), (first, &after));
                assert_eq!(it.version > before.version, (it.state, &it.game) != (before.state, &before.game));
                assert!(before.state.stage() != Stage::Finished || it == before);
                assert!(it.game.moves().starts_with(before.game.moves()));
                if let Some((end, _)) = it.state.ending() {
                    assert_eq!(it.outcome(Red).is_none(), end == End::Abandoned);
                    assert!(if end == End::Abandoned {
                        it.game.moves().len() < 2
                    } else {
                        end != End::Timeout || it.game.moves().len() >= 2
                    });
                    ends.insert(end.name());
                }
            }
        }
        assert_eq!(ends.len(), 5, "{ends:?}");
    }
}
