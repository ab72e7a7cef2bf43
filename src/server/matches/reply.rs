//! A match as one caller may see it.

use serde::Serialize;
use utoipa::ToSchema;

use super::rules::Stage;
use super::stored::{Seat, StoredMatch};
use crate::api::GameReply;
use crate::engine::rules::Side;
use crate::server::players::{PlayerId, Visitor};
use crate::server::time::Time;

/// A game that the server keeps: between two players, or between a player and the engine.
#[derive(Serialize, ToSchema)]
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
    /// 0 if there is no clock.
    seconds_per_move: i64,
    /// While `playing` with a clock: when the side to move runs out of time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime)]
    deadline: Option<Time>,
    /// While `waiting`: when the match is abandoned, if nobody has joined.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime)]
    expires_at: Option<Time>,
    /// While a challenge or a rematch is `waiting`: the side whose player must join or abort it.
    #[serde(skip_serializing_if = "Option::is_none")]
    waiting_for: Option<Side>,
    /// Present, and true, if it was made for playing anyone.
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<bool>,
    /// Once `finished`: `line`, `full_board`, `resigned`, `timeout` or `abandoned`. More may be added.
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<&'static str>,
    /// Once `finished`, unless nobody won.
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<Side>,
    /// For one of its players: their own colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<Side>,
    /// Whether the result changes the players' ratings.
    rated: bool,
    /// Only with the operator's key.
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
    /// Once `finished`. A match that ended under an earlier release may lack it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime)]
    finished_at: Option<Time>,
    /// The id of the match that one of the players has offered as a rematch.
    #[serde(skip_serializing_if = "Option::is_none")]
    rematch: Option<String>,
    /// Only for whoever makes a match that waits: the secret with which another player joins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) invite: Option<String>,
}

/// One of a match's players.
#[derive(Default, Serialize, ToSchema)]
#[schema(as = Seat)]
struct SeatReply {
    /// Plain text that a player chose: escape it before putting it in HTML. Absent for the engine, and for someone who
    /// has been erased or banned.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// Only with the operator's key.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    /// If the engine has this seat: its level, or its strength as `strength-37`.
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<String>,
    /// Present, and true, if the player has been erased.
    #[serde(skip_serializing_if = "Option::is_none")]
    erased: Option<bool>,
    /// Once a rated match is `finished`: the points won or lost, in its `group` if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    rating_change: Option<i64>,
}

/// Whom a match is shown to.
pub(crate) struct Viewer {
    pub(crate) player: Option<PlayerId>,
    pub(crate) is_operator: bool,
    /// An export shows a player their matches' groups too.
    pub(crate) sees_group: bool,
}

impl Viewer {
    /// `player` is the one whom the visitor is, or acts for.
    pub(super) fn new(visitor: &Visitor, player: Option<PlayerId>) -> Self {
        Self { player, is_operator: visitor.is_operator(), sees_group: visitor.is_operator() }
    }

    pub(crate) fn show(&self, stored: &StoredMatch) -> MatchReply {
        let (play, stage) = (&stored.play, stored.play.state.stage());
        let (end, winner) = play.state.ending().unzip();
        MatchReply {
            id: stored.id.0.clone(),
            state: stage.name(),
            version: play.version,
            red: self.show_seat(stage, stored.seat(Side::Red)),
            blue: self.show_seat(stage, stored.seat(Side::Blue)),
            game: (&play.game).into(),
            seconds_per_move: play.time_per_move.unwrap_or_default().as_secs() as i64,
            deadline: play.state.due().filter(|_| stage == Stage::Playing),
            expires_at: play.state.due().filter(|_| stage == Stage::Waiting),
            waiting_for: stored.awaited(),
            open: stored.pool.as_ref().map(|_| true),
            end: end.map(|end| end.name()),
            winner: winner.flatten(),
            side: self.player.as_ref().and_then(|player| stored.side_of(player)),
            rated: stored.terms.is_rated,
            group: stored.terms.group.clone().filter(|_| self.sees_group).map(|group| group.0),
            created_at: stored.created_at,
            finished_at: stored.finished_at.filter(|_| stage == Stage::Finished),
            rematch: stored.rematch.clone().map(|id| id.0),
            invite: None,
        }
    }

    fn show_seat(&self, stage: Stage, seat: &Seat) -> Option<SeatReply> {
        Some(match seat {
            Seat::Free => return None,
            Seat::Player(seated) if !seated.name.is_empty() => SeatReply {
                name: (!seated.is_banned || self.player.as_ref() == Some(&seated.id)).then(|| seated.name.clone()),
                id: self.is_operator.then(|| seated.id.0.clone()),
                rating_change: seated.rating_change.filter(|_| stage == Stage::Finished),
                ..SeatReply::default()
            },
            Seat::Engine(engine) => SeatReply { engine: Some(engine.difficulty.to_string()), ..SeatReply::default() },
            Seat::Player(_) | Seat::Erased => SeatReply { erased: Some(true), ..SeatReply::default() },
        })
    }
}
