//! Seating players: in a match that is being made, and in one that waits.

use std::time::Duration;

use futures_util::future::{try_join, try_join_all};

use super::engine_seat::EngineSeat;
use super::rules::{Match, Refusal, State};
use super::store::Matches;
use super::stored::{MatchId, Seat, StoredMatch, Terms};
use crate::api::{Code, Problem, Result};
use crate::engine::rules::{Game, Side};
use crate::server::caller::Caller;
use crate::server::database::{Transaction, params};
use crate::server::players::{GroupId, Player, PlayerId, group_key};
use crate::server::scheduler::Scheduler;
use crate::server::secrets;
use crate::server::time::Time;

/// The most unfinished matches that a player may have, unless the operator acts for them.
const MOST_UNFINISHED: i64 = 100;

pub(crate) struct NewMatch {
    pub(crate) id: MatchId,
    pub(crate) players: Vec<(Side, PlayerId)>,
    pub(crate) start: Start,
    pub(crate) game: Game,
    pub(crate) time_per_move: Option<Duration>,
    pub(crate) terms: Terms,
}

/// How a match gets under way.
pub(crate) enum Start {
    /// Both players are seated, and the clock runs.
    AtOnce,
    /// One player waits for whoever brings this invite.
    Invite(String),
    /// Both players are seated, and the one on this side has to accept.
    Challenge(Side),
    /// One player waits for anyone who asks for the same.
    Open,
    /// One player plays the engine.
    Engine(EngineSeat),
}

impl Start {
    /// How long the match waits for its second player.
    const fn wait(&self) -> Duration {
        if let Self::Open = self { Duration::from_mins(2) } else { Duration::from_hours(7 * 24) }
    }

    pub(super) fn invite(&self) -> Option<&str> {
        if let Self::Invite(invite) = self { Some(invite) } else { None }
    }
}

impl NewMatch {
    /// For an open match: a text that is the same for all the matches that it may be paired with.
    pub(super) fn pool(&self) -> Option<String> {
        let seconds = self.time_per_move?.as_secs();
        let Terms { is_rated, group } = &self.terms;
        let pool = || format!("{} {seconds} {is_rated} {}", self.game.size(), group_key(group.as_ref()));
        matches!(self.start, Start::Open).then(pool)
    }

    /// If the engine plays red, its first move is part of the match from the start.
    pub(super) async fn with_opening(mut self, scheduler: &Scheduler, caller: &Caller) -> Result<Self> {
        if let (Start::Engine(engine), [(Side::Blue, _)]) = (&self.start, &self.players[..]) {
            let column = engine.choose(&self.game, scheduler, caller).await?;
            self.game.play(column).map_err(Problem::internal)?;
        }
        Ok(self)
    }

    pub(crate) async fn create(&self, tx: &dyn Transaction, is_by_operator: bool) -> Result<StoredMatch> {
        let challenged = if let Start::Challenge(side) = self.start { Some(side) } else { None };
        Player::lock_all(tx, self.players.iter().map(|(_, id)| id))?;
        let players = try_join_all(self.players.iter().map(async |(side, id)| {
            if challenged == Some(*side) {
                Player::lock(tx, id).await
            } else {
                admit(tx, id, self.terms.group.as_ref(), is_by_operator).await
            }
        }));
        let (players, matches) = try_join(players, Matches::read(tx, [])).await?;
        let mut stored = StoredMatch {
            id: self.id.clone(),
            play: Match::new(self.game.clone(), self.time_per_move, matches.now + self.start.wait()),
            seats: [Seat::Free, Seat::Free],
            terms: self.terms.clone(),
            challenged,
            pool: self.pool(),
            created_at: matches.now,
            finished_at: None,
            rematch: None,
            invites: self.start.invite().map(secrets::hash).into_iter().collect(),
        };
        self.players.iter().zip(players).for_each(|((side, _), player)| stored.sit(*side, player));
        if let (Start::Engine(engine), Some(side)) = (&self.start, stored.free_side()) {
            stored.seats[side as usize] = Seat::Engine(*engine);
        }
        if stored.free_side().or(challenged).is_none() {
            stored.play.begin(matches.now)?;
        }
        matches.save(tx, stored).await
    }
}

/// A player takes the free seat or accepts a challenge, which starts the match. Joining again changes nothing.
pub(super) async fn join(
    tx: &dyn Transaction,
    stored: &mut StoredMatch,
    player: &PlayerId,
    is_by_operator: bool,
    now: Time,
) -> Result<()> {
    let own = stored.side_of(player);
    let empty = stored.free_side().or(stored.awaited());
    match (own, empty) {
        _ if stored.play.state == State::ABANDONED => return Err(Refusal::CalledOff.into()),
        (None, None) => return Err(Refusal::NoFreeSeat.into()),
        (Some(_), None) => return Ok(()),
        (Some(own), Some(empty)) if own != empty => {
            let detail = "this player made the match: someone else has to join it";
            return Err(Code::Conflict.because(detail).saying("problem-own-match"));
        }
        (_, Some(empty)) => {
            let player = admit(tx, player, stored.terms.group.as_ref(), is_by_operator).await?;
            if own.is_none() {
                stored.sit(empty, player);
            }
        }
    }
    Ok(stored.play.begin(now)?)
}

/// Locks a player who is about to play, and checks that they may.
async fn admit(tx: &dyn Transaction, id: &PlayerId, group: Option<&GroupId>, is_by_operator: bool) -> Result<Player> {
    let count = "SELECT count(*) FROM seats WHERE player_id = $1 AND state IN ('waiting', 'playing')";
    let unfinished = async { if is_by_operator { Ok(0) } else { tx.value::<i64>(count, params![id]).await } };
    let (mut player, unfinished) = try_join(Player::lock(tx, id), unfinished).await?;
    player.require_not_banned()?;
    if unfinished >= MOST_UNFINISHED {
        let detail = format!("this player already has {MOST_UNFINISHED} unfinished matches: finish or resign one");
        return Err(Code::LimitReached.because(detail).saying("problem-too-many-matches"));
    }
    player.plays_in(tx, group).map(|()| player)
}
