use std::time::Duration;

use jiff::SignedDuration;
use utoipa::openapi::{RefOr, Schema};

use super::history::{PageLength, page_length};
use crate::api::request;
use crate::api::{Between, Field, Kind, clash, string};
use crate::api::{Code, Result};
use crate::api::{Moves, Play, read_game};
use crate::engine::rules::{Side, Size};
use crate::server::matchplay::Stage;
use crate::server::service::{Proposal, Seating};
use crate::server::store::{GroupId, MatchQuery, PlayerId, Terms};

const DAY: u32 = 86_400;

/// Balancers give up on a silent request after 30 s or more.
const LONGEST_WAIT_MS: u32 = 25_000;

type Count = Between<0, { i32::MAX as u32 }>;

request! {
    /// A match to make.
    #[example({"side": "red"})]
    NewMatchRequest {
        /// Columns by rows. If absent, `7x6`.
        size: Option<Size>,
        /// With a player's token: the colour that they play, which is `red`, `blue` or `random`. If absent, `random`.
        side: Option<ChosenSide>,
        /// Whoever takes longer over a move loses. If absent, 259200, which is three days.
        seconds_per_move: Option<Between<5, { 14 * DAY }>>,
        /// With the operator's key: the id of the player who plays red. If only one seat is filled, the match waits.
        red: Option<PlayerId>,
        /// With the operator's key: the id of the player who plays blue.
        blue: Option<PlayerId>,
        /// With `red` and `blue`: the columns played so far. If they end the game, the match is a result from elsewhere.
        moves: Option<Moves>,
        /// With the operator's key: whether the result changes the players' ratings. If absent, false.
        rated: Option<bool>,
        /// With the operator's key: a group, such as a chat server, in whose ratings a rated match counts too.
        group: Option<GroupId>,
    }
}

impl NewMatchRequest {
    pub(crate) fn read(self) -> Result<Proposal> {
        let game = read_game(self.moves.as_ref(), self.size, None)?;
        if self.red.is_some() && self.red == self.blue {
            return Err(Code::InvalidValue.because("`red` and `blue` are the same player: name two"));
        }
        let named: Vec<_> =
            Side::ALL.into_iter().zip([self.red, self.blue]).filter_map(|(side, id)| Some((side, id?))).collect();
        if named.len() == 1 && !game.moves().is_empty() {
            return Err(Code::InvalidRequest.because("`moves` needs both `red` and `blue`"));
        }
        let seating = match (self.side.and_then(|chosen| chosen.0), named.first()) {
            (Some(_), Some((seated, _))) => return Err(clash("side", seated.name())),
            (None, Some(_)) => Seating::Named(named),
            (side, None) => Seating::Own(side),
        };
        Ok(Proposal {
            seating,
            game,
            time_per_move: SignedDuration::from_secs(self.seconds_per_move.map_or(3 * DAY, |seconds| seconds.0).into()),
            terms: Terms { is_rated: self.rated.unwrap_or(false), group: self.group },
        })
    }
}

/// `None` leaves it to chance.
#[derive(Debug, Clone, Copy)]
struct ChosenSide(Option<Side>);

impl Kind for ChosenSide {
    fn schema() -> RefOr<Schema> {
        string().into()
    }

    fn read(field: Field) -> Result<Self> {
        let all = [Some(Side::Red), Some(Side::Blue), None].map(Self);
        field.one_of(&all, |chosen| chosen.0.map_or("random", Side::name))
    }
}

request! {
    /// Taking the free seat.
    #[example({"invite": "the-invite"})]
    JoinRequest {
        /// The `invite` that the match's maker was given.
        invite: Invite,
        /// With the operator's key: the id of the player who joins.
        player: Option<PlayerId>,
    }
}

impl JoinRequest {
    pub(crate) fn read(self) -> (Option<PlayerId>, String) {
        (self.player, self.invite.0)
    }
}

#[derive(Debug)]
struct Invite(String);

impl Kind for Invite {
    fn schema() -> RefOr<Schema> {
        string().into()
    }

    fn read(field: Field) -> Result<Self> {
        Ok(Self(field.text()?.trim().to_ascii_lowercase()))
    }
}

request! {
    /// A move in a match.
    #[example({"play": "4"})]
    MatchMoveRequest {
        /// Exactly one column. It may be what a person typed: `4`, `d` or a keycap.
        play: Play,
        /// With the operator's key: the id of the player who moves.
        player: Option<PlayerId>,
    }
}

impl MatchMoveRequest {
    pub(crate) fn read(self) -> (Option<PlayerId>, String) {
        (self.player, self.play.0)
    }
}

request! {
    /// Who acts. A player with a token of their own sends nothing.
    #[example({})]
    ActorRequest {
        /// With the operator's key: the id of the player.
        player: Option<PlayerId>,
    }
}

impl ActorRequest {
    pub(crate) fn read(self) -> Option<PlayerId> {
        self.player
    }
}

request! {
    /// What to wait for.
    WaitRequest {
        /// The `version` that you have. The reply waits for a higher one.
        after: Option<Count>,
        /// With `after`: how long to wait, before the match is sent as it is. If absent, or if more, 25000.
        wait_ms: Option<Count>,
    }
}

impl WaitRequest {
    pub(crate) fn read(self) -> Option<(i64, Duration)> {
        let wait_ms = self.wait_ms.map_or(LONGEST_WAIT_MS, |wait| wait.0.min(LONGEST_WAIT_MS));
        self.after.filter(|_| wait_ms > 0).map(|after| (after.0.into(), Duration::from_millis(wait_ms.into())))
    }
}

request! {
    /// Which page of a player's matches.
    MatchListRequest {
        /// Only those that are `waiting`, `playing` or `finished`.
        state: Option<Stage>,
        /// Only those against the player with this id. The reply then has their `tally`.
        opponent: Option<PlayerId>,
        /// How many matches. If absent, 20.
        limit: Option<PageLength>,
        /// The `next_cursor` of the page before.
        cursor: Option<MatchCursor>,
    }
}

impl MatchListRequest {
    pub(crate) fn read(self) -> MatchQuery {
        MatchQuery {
            stage: self.state,
            opponent: self.opponent,
            before: self.cursor.map(|cursor| cursor.0),
            limit: page_length(self.limit),
        }
    }
}

impl Kind for Stage {
    fn schema() -> RefOr<Schema> {
        string().into()
    }

    fn read(field: Field) -> Result<Self> {
        field.one_of(&Self::ALL, Self::name)
    }
}

#[derive(Debug)]
struct MatchCursor(i64);

impl Kind for MatchCursor {
    fn schema() -> RefOr<Schema> {
        string().into()
    }

    fn read(field: Field) -> Result<Self> {
        field
            .text()?
            .trim()
            .parse()
            .map(Self)
            .map_err(|_| field.invalid("must be the `next_cursor` of an earlier page"))
    }
}
