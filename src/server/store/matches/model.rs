//! What the store keeps of a match, and what can be asked of it.

use jiff::{SignedDuration, Timestamp};

use crate::engine::rules::{Game, Side};
use crate::server::matchplay::{Foul, Match, Stage};
use crate::server::store::{GroupId, MatchId, PlayerId, PlayerName, Tally, TokenHash};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct StoredMatch {
    pub(crate) id: MatchId,
    pub(crate) play: Match,
    /// Red's, then blue's.
    pub(super) seats: [Seat; 2],
    pub(crate) terms: Terms,
    pub(crate) created_at: Timestamp,
    pub(crate) rematch: Option<MatchId>,
    pub(super) invites: Vec<TokenHash>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Seat {
    Free,
    Taken {
        id: PlayerId,
        name: PlayerName,
    },
    /// Taken by a player who has been erased.
    Erased,
}

/// What only the operator can ask of a match.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) is_rated: bool,
    pub(crate) group: Option<GroupId>,
}

impl StoredMatch {
    pub(crate) const fn seat(&self, side: Side) -> &Seat {
        &self.seats[side as usize]
    }

    pub(crate) fn side_of(&self, player: &PlayerId) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.player(side) == Some(player))
    }

    pub(super) const fn player(&self, side: Side) -> Option<&PlayerId> {
        if let Seat::Taken { id, .. } = self.seat(side) { Some(id) } else { None }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct NewMatch {
    /// One player, who waits for another, or two.
    pub(crate) players: Vec<(Side, PlayerId)>,
    pub(crate) game: Game,
    pub(crate) time_per_move: SignedDuration,
    pub(crate) terms: Terms,
    pub(crate) invite: Option<TokenHash>,
    /// The hashes of a key that makes the request safe to repeat, and of what the request asks for.
    pub(crate) request: Option<(TokenHash, TokenHash)>,
}

/// What a write needs in case it opens a match.
#[derive(Debug, Clone)]
pub(crate) struct Opening {
    pub(crate) id: MatchId,
    /// The most unfinished matches that a player may have.
    pub(crate) most_open: Option<i64>,
}

/// What a player does in a match.
#[derive(Debug, Clone)]
pub(crate) enum Action {
    Join { invite: TokenHash, most_open: Option<i64> },
    Play { ply: usize, typed: String },
    Resign,
}

/// The messages are for the client, and name the cure.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MatchRefusal {
    #[error("there is no match with this id")]
    NoSuchMatch,
    #[error("there is no player {}: make one first", &**.0)]
    NoSuchPlayer(PlayerId),
    #[error("only its two players can do this in a match")]
    NotSeated,
    #[error("that is not this match's invite: ask for the link again")]
    WrongInvite,
    #[error("this player made the match: send the invite to someone else")]
    OwnMatch,
    #[error("this player has {0} unfinished matches, which is the most: finish or resign one")]
    TooManyOpen(i64),
    #[error("another match was asked for under this Idempotency-Key: give each match a key of its own")]
    KeyReused,
    #[error("a rematch needs a finished match whose two players are both still there")]
    NoRematch,
    #[error(transparent)]
    Foul(#[from] Foul),
}

/// Which of a player's matches.
#[derive(Debug, Clone)]
pub(crate) struct MatchQuery {
    pub(crate) stage: Option<Stage>,
    pub(crate) opponent: Option<PlayerId>,
    /// The `next` of the page before.
    pub(crate) before: Option<i64>,
    pub(crate) limit: u32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct MatchPage {
    /// Newest first.
    pub(crate) matches: Vec<StoredMatch>,
    pub(crate) next: Option<i64>,
    /// Against the opponent that was asked for.
    pub(crate) tally: Option<Tally>,
}

/// A player's rating, overall or in a group.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Rated {
    pub(crate) id: PlayerId,
    pub(crate) name: PlayerName,
    pub(crate) rating: f64,
    pub(crate) deviation: f64,
    pub(crate) tally: Tally,
}
