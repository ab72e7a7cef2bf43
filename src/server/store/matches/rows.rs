//! A match to and from its rows. Every change is saved here, with all that follows from it.

use std::collections::{BTreeMap, HashMap};

use jiff::{SignedDuration, Timestamp};

use super::{Seat, StoredMatch, Terms, ratings, tallies};
use crate::engine::notation;
use crate::engine::rules::Side;
use crate::server::matchplay::{End, Match, Stage, State};
use crate::server::store::sql::{self, FromValue, Row, Sql, Value, insert, values};
use crate::server::store::turns::{self, Locked};
use crate::server::store::{MatchId, PlayerId, Result, StoreError, TokenHash};

/// Milliseconds are all that every client's parser keeps.
pub(super) fn now() -> Timestamp {
    Timestamp::from_millisecond(Timestamp::now().as_millisecond()).expect("the present is in range")
}

/// The matches that exist, in the order asked for. One statement reads them, so each is whole.
pub(super) fn read(sql: &mut dyn Sql, ids: &[MatchId]) -> Result<Vec<StoredMatch>> {
    let mut found = HashMap::new();
    for ids in ids.chunks(100) {
        let statement = format!(
            "SELECT m.id, m.version, m.size, m.moves, m.state, m.due, m.ending, m.winner, m.seconds_per_move, m.rated, \
             m.group_id, m.created_at, m.rematch_id, m.invites, r.side, rp.id, rp.name, b.side, bp.id, bp.name \
             FROM matches AS m \
             LEFT JOIN seats AS r ON r.match_id = m.id AND r.side = 'red' LEFT JOIN players AS rp ON rp.id = r.player_id \
             LEFT JOIN seats AS b ON b.match_id = m.id AND b.side = 'blue' LEFT JOIN players AS bp ON bp.id = b.player_id \
             WHERE m.id IN ({})",
            sql::places(ids.len())
        );
        for row in sql.rows(&statement, &ids.iter().map(Value::from).collect::<Vec<_>>())? {
            let stored = read_match(row)?;
            found.insert(stored.id.clone(), stored);
        }
    }
    Ok(ids.iter().filter_map(|id| found.remove(id)).collect())
}

pub(super) fn read_one(sql: &mut dyn Sql, id: &MatchId) -> Result<Option<StoredMatch>> {
    Ok(read(sql, std::slice::from_ref(id))?.pop())
}

/// Takes a match's turn to be written, and reads it.
pub(super) fn lock(sql: &mut dyn Sql, id: &MatchId) -> Result<Option<StoredMatch>> {
    sql.run("UPDATE matches SET version = version WHERE id = $1", values![id])?;
    read_one(sql, id)
}

/// Those who exist, and are not being erased.
pub(super) fn lock_players<'a>(
    sql: &mut dyn Sql,
    players: impl Iterator<Item = &'a PlayerId>,
) -> Result<BTreeMap<&'a PlayerId, Locked>> {
    let mut players: Vec<_> = players.collect();
    players.sort();
    players.into_iter().filter_map(|id| turns::lock(sql, id).map(|locked| Some((id, locked?))).transpose()).collect()
}

/// Inserts a match with no seats, which [`save`] must follow. It tells whether the request's key was free.
pub(super) fn insert(sql: &mut dyn Sql, new: &StoredMatch, request: Option<&(TokenHash, TokenHash)>) -> Result<bool> {
    insert!(
        sql,
        matches {
            id: &new.id,
            version: new.play.version,
            size: &new.play.game.size().to_string(),
            moves: "",
            state: Stage::Waiting.name(),
            due: new.play.state.due(),
            seconds_per_move: new.play.time_per_move.as_secs(),
            rated: new.terms.is_rated,
            group_id: new.terms.group.as_ref(),
            created_at: new.created_at,
            invites: "",
            request_key: request.map(|(key, _)| key),
            request_hash: request.map(|(_, hash)| hash),
            change_number: 0,
        },
        "ON CONFLICT DO NOTHING"
    )?;
    Ok(sql.row("SELECT id FROM matches WHERE id = $1", values![&new.id])?.is_some())
}

/// Seats a player who has been locked.
pub(super) fn seat(
    sql: &mut dyn Sql,
    stored: &mut StoredMatch,
    side: Side,
    player: &PlayerId,
    locked: &Locked,
) -> Result<()> {
    let opponent = stored.player(side.opponent());
    insert!(
        sql,
        seats {
            match_id: &stored.id,
            side: side.name(),
            player_id: player,
            serial: locked.serial,
            opponent_id: opponent,
            state: Stage::Waiting.name()
        }
    )?;
    let statement = "UPDATE seats SET opponent_id = $3 WHERE match_id = $1 AND side = $2";
    sql.run(statement, values![&stored.id, side.opponent().name(), player])?;
    stored.seats[side as usize] = Seat::Taken { id: player.clone(), name: locked.name.clone() };
    Ok(())
}

/// Writes a locked match, which was at stage `was`. If this ends it, the tallies and ratings change with it.
pub(super) fn save(sql: &mut dyn Sql, stored: &StoredMatch, was: Stage) -> Result<()> {
    let StoredMatch { id, play, .. } = stored;
    let stage = play.state.stage();
    if stage != was {
        sql.run("UPDATE seats SET state = $2 WHERE match_id = $1", values![id, stage.name()])?;
        count_result(sql, stored)?;
    }
    let (end, winner) =
        if let State::Finished { end, winner } = play.state { (Some(end), winner) } else { (None, None) };
    let invites: Vec<&str> = stored.invites.iter().map(|hash| &**hash).collect();
    let change = next_change(sql)?;
    sql.run(
        "UPDATE matches SET version = $2, moves = $3, state = $4, due = $5, ending = $6, winner = $7, rematch_id = $8, \
         invites = $9, change_number = $10 WHERE id = $1",
        values![
            id,
            play.version,
            &notation::write_moves(&play.game),
            stage.name(),
            play.state.due(),
            end.map(End::name),
            winner.map(Side::name),
            stored.rematch.as_ref(),
            &invites.join(" "),
            change
        ],
    )
}

/// Whoever sees a change with some number sees all those with lower ones too.
fn next_change(sql: &mut dyn Sql) -> Result<i64> {
    sql.go_single_file()?;
    Ok(latest_change(sql)? + 1)
}

pub(super) fn latest_change(sql: &mut dyn Sql) -> Result<i64> {
    Ok(sql.value("SELECT change_number FROM matches ORDER BY change_number DESC LIMIT 1", values![])?.unwrap_or(0))
}

fn count_result(sql: &mut dyn Sql, stored: &StoredMatch) -> Result<()> {
    let result_of = |side| stored.player(side).zip(stored.play.outcome(side));
    let [Some(red), Some(blue)] = Side::ALL.map(result_of) else { return Ok(()) };
    let locked = lock_players(sql, [red.0, blue.0].into_iter())?;
    for ((player, outcome), (opponent, _)) in [(red, blue), (blue, red)] {
        tallies::count(sql, player, opponent, outcome)?;
    }
    if stored.terms.is_rated {
        let is_listed = |player| locked.get(player).is_some_and(|locked| locked.listed);
        let players = [red, blue].map(|(player, outcome)| (player, outcome, is_listed(player)));
        for group in [None].into_iter().chain(stored.terms.group.as_ref().map(Some)) {
            ratings::count(sql, group, players)?;
        }
    }
    Ok(())
}

fn read_match(mut row: Row) -> Result<StoredMatch> {
    let (id, version) = (row.take()?, row.take()?);
    let size = notation::read_size(&row.take::<String>()?).or(Err(StoreError::Corrupt))?;
    let game = notation::read_moves(&row.take::<String>()?, size).or(Err(StoreError::Corrupt))?;
    let state = match (row.take()?, row.take()?, row.take()?, row.take()?) {
        (Stage::Waiting, Some(expires), ..) => State::Waiting { expires },
        (Stage::Playing, Some(deadline), ..) => State::Playing { deadline },
        (Stage::Finished, _, Some(end), winner) => State::Finished { end, winner },
        _ => return Err(StoreError::Corrupt),
    };
    Ok(StoredMatch {
        id,
        play: Match { game, state, time_per_move: SignedDuration::from_secs(row.take()?), version },
        terms: Terms { is_rated: row.take()?, group: row.take()? },
        created_at: row.take()?,
        rematch: row.take()?,
        invites: row
            .take::<String>()?
            .split_whitespace()
            .filter_map(|hash| TokenHash::from_value(hash.into()))
            .collect(),
        seats: [read_seat(&mut row)?, read_seat(&mut row)?],
    })
}

fn read_seat(row: &mut Row) -> Result<Seat> {
    Ok(match (row.take::<Option<Side>>()?, row.take()?, row.take()?) {
        (None, ..) => Seat::Free,
        (_, Some(id), Some(name)) => Seat::Taken { id, name },
        _ => Seat::Erased,
    })
}

impl FromValue for Stage {
    fn from_value(value: Value) -> Option<Self> {
        Self::ALL.into_iter().find(|stage| value == stage.name().into())
    }
}

impl FromValue for End {
    fn from_value(value: Value) -> Option<Self> {
        Self::ALL.into_iter().find(|end| value == end.name().into())
    }
}
