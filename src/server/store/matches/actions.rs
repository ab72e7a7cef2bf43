//! What happens to a match once it is made: what its players do, and what its clock does.

use jiff::Timestamp;

use super::{Action, MatchRefusal, Seat, StoredMatch, rows};
use crate::engine::rules::Side;
use crate::server::matchplay::{Foul, Stage};
use crate::server::store::sql::{Sql, values};
use crate::server::store::turns::{self, Locked};
use crate::server::store::{MatchId, PlayerId, Result, Store};

/// The store's own result, and within it the answer to the player.
pub(super) type Verdict<T> = Result<Result<T, MatchRefusal>>;

impl Store {
    pub(crate) fn act(&self, id: &MatchId, player: &PlayerId, action: Action) -> Verdict<StoredMatch> {
        let (id, player) = (id.clone(), player.clone());
        self.0.write(move |sql| {
            change(sql, &id, |sql, stored, now| {
                Ok(match (&action, stored.side_of(&player)) {
                    (Action::Join { invite, .. }, _) if !stored.invites.contains(invite) => {
                        Err(MatchRefusal::WrongInvite)
                    }
                    (Action::Join { .. }, Some(_)) if stored.seats.contains(&Seat::Free) => Err(MatchRefusal::OwnMatch),
                    (Action::Join { .. }, Some(_)) => Ok(()),
                    (&Action::Join { most_open, .. }, None) => join(sql, stored, &player, most_open, now)?,
                    (_, None) => Err(MatchRefusal::NotSeated),
                    (Action::Play { ply, typed }, Some(side)) => {
                        stored.play.play(side, *ply, typed, now).map_err(Into::into)
                    }
                    (Action::Resign, Some(side)) => stored.play.resign(side).map_err(Into::into),
                })
            })
        })
    }

    /// Ends a match if its time has run out, and returns it.
    pub(crate) fn run_clock(&self, id: &MatchId) -> Result<Option<StoredMatch>> {
        let id = id.clone();
        self.0.write(move |sql| Ok(change(sql, &id, |_, _, _| Ok(Ok(())))?.ok()))
    }

    /// The matches whose time has run out, earliest first.
    pub(crate) fn overdue(&self, limit: u32) -> Result<Vec<MatchId>> {
        let statement = "SELECT id FROM matches WHERE due <= $1 ORDER BY due LIMIT $2";
        self.0.read(|sql| sql.column(statement, values![rows::now(), i64::from(limit)]))
    }
}

/// Locks a match, runs its clock, lets `edit` at it, and saves what has changed. The clock counts even if `edit` refuses.
pub(super) fn change(
    sql: &mut dyn Sql,
    id: &MatchId,
    edit: impl FnOnce(&mut dyn Sql, &mut StoredMatch, Timestamp) -> Verdict<()>,
) -> Verdict<StoredMatch> {
    let Some(mut stored) = rows::lock(sql, id)? else { return Ok(Err(MatchRefusal::NoSuchMatch)) };
    let (before, now) = (stored.clone(), rows::now());
    stored.play.run_clock(now);
    let verdict = edit(sql, &mut stored, now)?;
    if stored != before {
        rows::save(sql, &stored, before.play.state.stage())?;
    }
    Ok(verdict.map(|()| stored))
}

/// Gives a player the free seat.
pub(super) fn join(
    sql: &mut dyn Sql,
    stored: &mut StoredMatch,
    player: &PlayerId,
    most_open: Option<i64>,
    now: Timestamp,
) -> Verdict<()> {
    let free = Side::ALL.into_iter().find(|&side| *stored.seat(side) == Seat::Free);
    let Some(side) = free.filter(|_| stored.play.state.stage() == Stage::Waiting) else {
        return Ok(Err(Foul::NoFreeSeat.into()));
    };
    let locked = turns::lock(sql, player)?;
    match with_room(sql, player, locked.as_ref(), most_open)? {
        Ok(locked) => rows::seat(sql, stored, side, player, locked)?,
        Err(refusal) => return Ok(Err(refusal)),
    }
    Ok(stored.play.begin(now).map_err(Into::into))
}

/// Checks that a player exists, and may have one more unfinished match.
pub(super) fn with_room<'a>(
    sql: &mut dyn Sql,
    player: &PlayerId,
    locked: Option<&'a Locked>,
    most_open: Option<i64>,
) -> Verdict<&'a Locked> {
    let open = "SELECT count(*) FROM seats WHERE player_id = $1 AND state IN ('waiting', 'playing')";
    Ok(match most_open {
        Some(most) if sql.value::<i64>(open, values![player])? >= Some(most) => Err(MatchRefusal::TooManyOpen(most)),
        _ => locked.ok_or_else(|| MatchRefusal::NoSuchPlayer(player.clone())),
    })
}
