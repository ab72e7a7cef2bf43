//! Making a match, afresh or as a rematch.

use super::actions::{Verdict, change, join, with_room};
use super::{MatchRefusal, NewMatch, Opening, Seat, StoredMatch, Terms, rows};
use crate::engine::rules::{Game, Side};
use crate::server::matchplay::{Match, Stage};
use crate::server::store::sql::{Sql, values};
use crate::server::store::{MatchId, PlayerId, Result, Store, TokenHash};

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

    /// Offers the other player a match with the colours swapped, or takes up their offer. Returns the new match.
    pub(crate) fn rematch(
        &self,
        id: &MatchId,
        player: &PlayerId,
        keeps_terms: bool,
        opening: Opening,
    ) -> Verdict<StoredMatch> {
        let (id, player) = (id.clone(), player.clone());
        self.0.write(move |sql| {
            let Some(mut old) = rows::lock(sql, &id)? else { return Ok(Err(MatchRefusal::NoSuchMatch)) };
            let Some(side) = old.side_of(&player) else { return Ok(Err(MatchRefusal::NotSeated)) };
            if old.play.outcome(side).is_none() || old.player(side.opponent()).is_none() {
                return Ok(Err(MatchRefusal::NoRematch));
            }
            if let Some(offered) = &old.rematch
                && let Some(verdict) = take_up(sql, offered, &player, opening.most_open)?
            {
                return Ok(verdict);
            }
            let new = NewMatch {
                players: vec![(side.opponent(), player.clone())],
                game: Game::new(old.play.game.size()),
                time_per_move: old.play.time_per_move,
                terms: if keeps_terms { old.terms.clone() } else { Terms::default() },
                invite: None,
                request: None,
            };
            let created = create(sql, &new, &opening)?;
            if created.is_ok() {
                old.rematch = Some(opening.id.clone());
                old.play.touch();
                rows::save(sql, &old, Stage::Finished)?;
            }
            Ok(created)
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

/// `None` if the offer has lapsed, so that another can be made.
fn take_up(
    sql: &mut dyn Sql,
    offered: &MatchId,
    player: &PlayerId,
    most_open: Option<i64>,
) -> Result<Option<Result<StoredMatch, MatchRefusal>>> {
    let mut has_lapsed = false;
    let verdict = change(sql, offered, |sql, stored, now| {
        has_lapsed = stored.play.state.stage() == Stage::Finished && stored.seats.contains(&Seat::Free);
        if has_lapsed || stored.side_of(player).is_some() {
            Ok(Ok(()))
        } else {
            join(sql, stored, player, most_open, now)
        }
    })?;
    Ok((!has_lapsed).then_some(verdict))
}
