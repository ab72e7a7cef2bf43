//! A match with its players and its terms.

use super::engine_seat::EngineSeat;
use super::rules::{Match, Stage};
use crate::api::{Code, Result};
use crate::engine::rules::Side;
use crate::server::players::{GroupId, Player, PlayerId, banned, id};
use crate::server::time::Time;

id! {
    /// It is too long to guess, because whoever has it may watch.
    MatchId
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct StoredMatch {
    pub(super) id: MatchId,
    pub(super) play: Match,
    /// Red's, then blue's.
    pub(super) seats: [Seat; 2],
    pub(super) terms: Terms,
    /// In a challenge or a rematch, the side whose player has to accept it.
    pub(super) challenged: Option<Side>,
    /// If anyone may join: the matches that it can be paired among.
    pub(super) pool: Option<String>,
    pub(super) created_at: Time,
    pub(super) finished_at: Option<Time>,
    pub(super) rematch: Option<MatchId>,
    /// The hashes of the invites that work.
    pub(super) invites: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Seat {
    Free,
    Player(Seated),
    Engine(EngineSeat),
    Erased,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Seated {
    pub(super) id: PlayerId,
    /// It is empty while the player is being erased.
    pub(super) name: String,
    /// The match's place in this player's list.
    pub(super) serial: i64,
    pub(super) is_banned: bool,
    pub(super) rating_change: Option<i64>,
}

/// What only the operator can ask of a match.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) is_rated: bool,
    pub(crate) group: Option<GroupId>,
}

impl Seat {
    /// Whether it holds a player who is able to move.
    pub(super) const fn can_play(&self) -> bool {
        matches!(self, Self::Player(seated) if !seated.name.is_empty() && !seated.is_banned)
    }
}

impl StoredMatch {
    pub(super) const fn seat(&self, side: Side) -> &Seat {
        &self.seats[side as usize]
    }

    /// Seats a player who has been locked.
    pub(super) fn sit(&mut self, side: Side, player: Player) {
        let Player { id, name, serial, is_banned, .. } = player;
        self.seats[side as usize] = Seat::Player(Seated { id, name, serial, is_banned, rating_change: None });
    }

    /// The side whose player has yet to answer a challenge.
    pub(super) fn awaited(&self) -> Option<Side> {
        self.challenged.filter(|_| self.play.state.stage() == Stage::Waiting)
    }

    pub(super) fn engine(&self) -> Option<(Side, EngineSeat)> {
        Side::ALL
            .into_iter()
            .find_map(|side| if let Seat::Engine(engine) = self.seat(side) { Some((side, *engine)) } else { None })
    }

    pub(super) fn engine_to_move(&self) -> Option<EngineSeat> {
        let (side, engine) = self.engine().filter(|_| self.play.state.stage() == Stage::Playing)?;
        (side == self.play.game.position().turn()).then_some(engine)
    }

    pub(super) fn free_side(&self) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| *self.seat(side) == Seat::Free)
    }

    pub(super) const fn player(&self, side: Side) -> Option<&PlayerId> {
        if let Seat::Player(seated) = self.seat(side) { Some(&seated.id) } else { None }
    }

    pub(super) fn players(&self) -> impl Iterator<Item = &PlayerId> {
        Side::ALL.into_iter().filter_map(|side| self.player(side))
    }

    pub(super) fn side_of(&self, player: &PlayerId) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.player(side) == Some(player))
    }

    /// The side of a player who wants to act in the match.
    pub(super) fn acting_side(&self, player: &PlayerId) -> Result<Side> {
        let stranger = || Code::Forbidden.because("only its two players can do this in a match");
        let side = self.side_of(player).ok_or_else(|| stranger().saying("problem-not-your-match"))?;
        if matches!(self.seat(side), Seat::Player(Seated { is_banned: true, .. })) { Err(banned()) } else { Ok(side) }
    }
}
