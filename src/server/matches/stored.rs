//! A match with its players and its terms.

use super::rules::Match;
use crate::api::{Code, Result};
use crate::engine::rules::Side;
use crate::server::database::Transaction;
use crate::server::players::{GroupId, Player, PlayerId, id};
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
    pub(super) created_at: Time,
    pub(super) rematch: Option<MatchId>,
    /// The hashes of the invites that work.
    pub(super) invites: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Seat {
    Free,
    Player(Seated),
    Erased,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Seated {
    pub(super) id: PlayerId,
    /// It is empty while the player is being erased.
    pub(super) name: String,
    /// The match's place in this player's list.
    pub(super) serial: i64,
}

/// What only the operator can ask of a match.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) is_rated: bool,
    pub(crate) group: Option<GroupId>,
}

impl StoredMatch {
    pub(super) const fn seat(&self, side: Side) -> &Seat {
        &self.seats[side as usize]
    }

    /// Seats a player who has been locked.
    pub(super) fn sit(&mut self, tx: &dyn Transaction, side: Side, mut player: Player) -> Result<()> {
        player.plays_in(tx, self.terms.group.as_ref())?;
        self.seats[side as usize] = Seat::Player(Seated { id: player.id, name: player.name, serial: player.serial });
        Ok(())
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
        self.side_of(player).ok_or_else(|| Code::Forbidden.because("only its two players can do this in a match"))
    }
}
