use serde::Serialize;
use utoipa::ToSchema;

use super::players::TallyReply;
use crate::api::{GameReply, names};
use crate::engine::rules::Side;
use crate::server::matchplay::State;
use crate::server::service::Viewer;
use crate::server::store::{MatchPage, Seat, StoredMatch};

/// A game between two players.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Match)]
pub(crate) struct MatchReply {
    /// Whoever has it may watch.
    id: String,
    /// `waiting`, `playing` or `finished`. More may be added.
    state: &'static str,
    /// Rises with every change.
    version: i64,
    /// Absent while the seat is free.
    #[serde(skip_serializing_if = "Option::is_none")]
    red: Option<SeatReply>,
    /// Absent while the seat is free.
    #[serde(skip_serializing_if = "Option::is_none")]
    blue: Option<SeatReply>,
    /// The board. After a resignation or a timeout its own `status` is still `in_progress`, so go by `state`.
    game: GameReply,
    seconds_per_move: i64,
    /// While `playing`: when the side to move loses on time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(format = DateTime)]
    deadline: Option<String>,
    /// While `waiting`: when the match is abandoned, if nobody has joined.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(format = DateTime)]
    expires_at: Option<String>,
    /// Once `finished`: `line`, `full_board`, `resigned`, `timeout` or `abandoned`. More may be added.
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<&'static str>,
    /// Once `finished`, unless nobody won.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<names::Side>)]
    winner: Option<&'static str>,
    /// For one of its players: their own colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<names::Side>)]
    side: Option<&'static str>,
    /// Whether the result changes the players' ratings.
    rated: bool,
    /// Only with the operator's key.
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    #[schema(format = DateTime)]
    created_at: String,
    /// The id of the match that one of the players has offered as a rematch.
    #[serde(skip_serializing_if = "Option::is_none")]
    rematch: Option<String>,
    /// Only for whoever makes a match that waits: the secret with which another player joins.
    #[serde(skip_serializing_if = "Option::is_none")]
    invite: Option<String>,
}

/// One of a match's players.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Seat)]
struct SeatReply {
    /// Plain text that a player chose: escape it before putting it in HTML. Absent if they have been erased.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// Only with the operator's key.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    /// Present, and true, if the player has been erased.
    #[serde(skip_serializing_if = "Option::is_none")]
    erased: Option<bool>,
}

impl MatchReply {
    pub(crate) fn new(stored: &StoredMatch, viewer: &Viewer) -> Self {
        let StoredMatch { id, play, terms, created_at, rematch, .. } = stored;
        let seat = |side| match stored.seat(side) {
            Seat::Free => None,
            // An erasure takes the name first, and the seat a moment later.
            Seat::Taken { id, name } if !name.is_empty() => Some(SeatReply {
                name: Some(name.to_string()),
                id: viewer.is_operator.then(|| id.to_string()),
                erased: None,
            }),
            _ => Some(SeatReply { name: None, id: None, erased: Some(true) }),
        };
        let (expires_at, deadline, end, winner) = match play.state {
            State::Waiting { expires } => (Some(expires.to_string()), None, None, None),
            State::Playing { deadline } => (None, Some(deadline.to_string()), None, None),
            State::Finished { end, winner } => (None, None, Some(end.name()), winner.map(Side::name)),
        };
        Self {
            id: id.to_string(),
            state: play.state.stage().name(),
            version: play.version,
            red: seat(Side::Red),
            blue: seat(Side::Blue),
            game: (&play.game).into(),
            seconds_per_move: play.time_per_move.as_secs(),
            deadline,
            expires_at,
            end,
            winner,
            side: viewer.player.as_ref().and_then(|player| stored.side_of(player)).map(Side::name),
            rated: terms.is_rated,
            group: terms.group.clone().filter(|_| viewer.is_operator).map(Into::into),
            created_at: created_at.to_string(),
            rematch: rematch.clone().map(Into::into),
            invite: None,
        }
    }

    /// For an export, which holds nothing back from a player.
    pub(crate) fn with_group_of(self, stored: &StoredMatch) -> Self {
        Self { group: stored.terms.group.clone().map(Into::into), ..self }
    }

    pub(crate) fn with_invite(self, invite: Option<String>) -> Self {
        Self { invite, ..self }
    }
}

/// A page of a player's matches.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct MatchListReply {
    /// Newest first, by when the player made or joined each.
    matches: Vec<MatchReply>,
    /// Send it as `cursor` for the next page. Absent on the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    next_cursor: Option<String>,
    /// With `opponent`: all of the player's results against them.
    #[serde(skip_serializing_if = "Option::is_none")]
    tally: Option<TallyReply>,
}

impl From<(MatchPage, Viewer)> for MatchListReply {
    fn from((MatchPage { matches, next, tally }, viewer): (MatchPage, Viewer)) -> Self {
        Self {
            matches: matches.iter().map(|stored| MatchReply::new(stored, &viewer)).collect(),
            next_cursor: next.map(|serial| serial.to_string()),
            tally: tally.map(Into::into),
        }
    }
}
