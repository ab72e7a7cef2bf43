//! Making a match.

use super::actions::{Verdict, change, with_room};
use super::{MatchRefusal, NewMatch, Opening, Seat, StoredMatch, rows};
use crate::rules::Side;
use crate::store::matchplay::{Match, Stage};
use crate::store::sql::{Sql, values};
use crate::store::{Result, Store, TokenHash};

/// Each repetition of a request gets an invite of its own, since none can be read back. The first and the latest work.
const MOST_INVITES: usize = 16;

impl Store {
    /// Makes a match, or finds the one that the same request made before.
    pub(crate) fn create_match(&self, new: NewMatch, opening: Opening) -> Verdict<StoredMatch> {
        self.0.write(move |sql| {
            if let Some(repeated) = repeat(sql, &new)? {
                return Ok(repeated);
            }
            match create(sql, &new, &opening)? {
                // The same request may have been made at the same time, and may be why this one is refused.
                Err(refusal) => Ok(repeat(sql, &new)?.unwrap_or(Err(refusal))),
                created => Ok(created),
            }
        })
    }
}

fn create(sql: &mut dyn Sql, new: &NewMatch, opening: &Opening) -> Verdict<StoredMatch> {
    let locked = rows::lock_players(sql, new.players.iter().map(|(_, player)| player))?;
    for (_, player) in &new.players {
        if let Err(refusal) = with_room(sql, player, locked.get(player), opening.most_open)? {
            return Ok(Err(refusal));
        }
    }
    let now = rows::now();
    let mut stored = StoredMatch {
        id: opening.id.clone(),
        play: Match::new(new.game.clone(), new.time_per_move, now),
        seats: [Seat::Free, Seat::Free],
        terms: new.terms.clone(),
        created_at: now,
        rematch: None,
        invites: Vec::from_iter(new.invite.clone()),
    };
    if !rows::insert(sql, &stored, new.request.as_ref())? {
        return Ok(Err(MatchRefusal::KeyReused));
    }
    new.players.iter().try_for_each(|(side, player)| rows::seat(sql, &mut stored, *side, player, &locked[player]))?;
    if Side::ALL.iter().all(|&side| stored.player(side).is_some()) {
        stored.play.begin(now).expect("a new match is waiting");
    }
    rows::save(sql, &stored, Stage::Waiting).map(|()| Ok(stored))
}

/// The answer to a request whose key has been used before.
fn repeat(sql: &mut dyn Sql, new: &NewMatch) -> Result<Option<Result<StoredMatch, MatchRefusal>>> {
    let Some((key, hash)) = &new.request else { return Ok(None) };
    let Some(mut row) = sql.row("SELECT request_hash, id FROM matches WHERE request_key = $1", values![key])? else {
        return Ok(None);
    };
    if row.take::<TokenHash>()? != *hash {
        return Ok(Some(Err(MatchRefusal::KeyReused)));
    }
    let add_invite = |_: &mut dyn Sql, stored: &mut StoredMatch, _| {
        stored.invites.extend(new.invite.clone());
        if stored.invites.len() > MOST_INVITES {
            stored.invites.remove(1);
        }
        Ok(Ok(()))
    };
    change(sql, &row.take()?, add_invite).map(Some)
}
