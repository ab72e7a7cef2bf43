//! The rules of a match between two people: whose turn it is, how it ends, and the clock.
//!
//! Nothing here knows who the players are, where a match is kept, or what time it is.

use std::time::Duration;

use serde::Deserialize;

use crate::engine::notation::{self, MoveError};
use crate::engine::rules::{Game, Outcome, Side, Status};
use crate::server::time::Time;

/// How long a match waits for its second player.
const INVITE_LIFE: Duration = Duration::from_hours(7 * 24);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Match {
    pub(crate) game: Game,
    pub(crate) state: State,
    pub(crate) time_per_move: Duration,
    /// Rises by one with each change.
    pub(crate) version: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    Waiting { expires: Time },
    Playing { deadline: Time },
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
    /// It never began, and counts for nobody.
    Abandoned,
}

/// What the rules do not allow. The messages are for the player, and name the cure.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the match has not begun: wait for the other player to join")]
    NotBegun,
    #[error("the match has no free seat: someone else took it, or the invite has expired or been withdrawn")]
    NoFreeSeat,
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
    pub(crate) fn new(game: Game, time_per_move: Duration, now: Time) -> Self {
        Self { game, state: State::Waiting { expires: now + INVITE_LIFE }, time_per_move, version: 1 }
    }

    /// The second player sits down.
    pub(crate) fn begin(&mut self, now: Time) -> Result<(), Refusal> {
        let State::Waiting { .. } = self.state else { return Err(Refusal::NoFreeSeat) };
        self.update_from_board(now);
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

    /// Ends the match if its time has run out.
    pub(crate) fn run_clock(&mut self, now: Time) {
        match self.state {
            State::Waiting { expires } if now >= expires => self.enter(State::ABANDONED),
            State::Playing { deadline } if now >= deadline => {
                self.enter(State::Finished { end: End::Timeout, winner: Some(self.game.position().turn().opponent()) });
            }
            _ => {}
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
            Status::InProgress { .. } => State::Playing { deadline: now + self.time_per_move },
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
    const ABANDONED: Self = Self::Finished { end: End::Abandoned, winner: None };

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
            Self::Waiting { expires: due } | Self::Playing { deadline: due } => Some(due),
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
    use crate::engine::rules::Side::{Blue, Red};

    fn at(second: i64) -> Time {
        Time(second * 1_000_000)
    }

    fn waiting(game: &str) -> Match {
        Match::new(game.parse().unwrap(), Duration::from_secs(10), at(0))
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
        assert_eq!((it.state, it.version), (State::Playing { deadline: at(15) }, before.version + 1));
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
    fn the_clock_beats_the_side_to_move_and_an_invite_lasts_seven_days() {
        for (mut it, due, outcome) in [(playing("4"), 10, Some(Outcome::Win)), (waiting(""), 7 * 86_400, None)] {
            it.run_clock(at(due - 1));
            assert_eq!(it.state.due(), Some(at(due)));
            it.run_clock(at(due));
            assert_eq!(
                (it.state.stage(), it.outcome(Red), it.begin(at(due))),
                (Stage::Finished, outcome, Err(Refusal::NoFreeSeat))
            );
        }
    }
}
