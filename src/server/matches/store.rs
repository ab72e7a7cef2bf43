//! Reading and saving matches. Every change is saved here, with its event and, if it ends the match, its result.

use std::collections::HashMap;
use std::time::Duration;

use futures_util::future::try_join3;
use serde::Deserialize;
use serde_json::Value;

use super::downtime::Downtime;
use super::engine_seat::EngineSeat;
use super::rules::{End, Match, Stage, State};
use super::stored::{MatchId, Seat, Seated, StoredMatch, Terms};
use super::{events, ratings, tallies};
use crate::api::{Code, Problem, Result};
use crate::engine::notation;
use crate::engine::rules::{Side, Size};
use crate::server::database::{Transaction, flag, insert, list, params};
use crate::server::players::{GroupId, Player, PlayerId};
use crate::server::records::Difficulty;
use crate::server::time::Time;

/// The state of a seat whose player has not accepted yet. It does not count against their limit on unfinished matches.
pub(super) const OFFERED: &str = "offered";

#[derive(Deserialize)]
struct MatchRow {
    id: MatchId,
    version: i64,
    size: Size,
    moves: String,
    state: Stage,
    due: Option<Time>,
    ending: Option<End>,
    winner: Option<Side>,
    seconds_per_move: u64,
    #[serde(deserialize_with = "flag")]
    rated: bool,
    group_id: Option<GroupId>,
    awaited: Option<Side>,
    pool: Option<String>,
    created_at: Time,
    finished_at: Option<Time>,
    rematch_id: Option<MatchId>,
    invites: String,
}

#[derive(Deserialize)]
struct SeatRow {
    match_id: MatchId,
    side: Side,
    serial: i64,
    player_id: Option<PlayerId>,
    name: Option<String>,
    is_banned: Option<i64>,
    rating_change: Option<i64>,
    engine: Option<String>,
    seed: Option<u32>,
}

/// Some matches that have been read together, by id.
pub(super) struct Matches {
    pub(super) by_id: HashMap<MatchId, StoredMatch>,
    /// When they were read, which is after any wait for their locks.
    pub(super) now: Time,
    downtime: Downtime,
}

impl Matches {
    pub(super) async fn read(tx: &dyn Transaction, ids: impl IntoIterator<Item = &MatchId>) -> Result<Self> {
        Self::select(tx, ids.into_iter().map(Value::from).collect(), "").await
    }

    /// Reads matches in order to change them. No other write can change them until this transaction ends.
    pub(super) async fn lock(tx: &dyn Transaction, ids: impl IntoIterator<Item = &MatchId>) -> Result<Self> {
        Self::select(tx, ids.into_iter().map(Value::from).collect(), tx.locking()).await
    }

    async fn select(tx: &dyn Transaction, ids: Vec<Value>, locking: &str) -> Result<Self> {
        // No match has the empty id, which is there because SQL has no empty list.
        let ids = if ids.is_empty() { params![""] } else { ids };
        let list = list(ids.len());
        let matches = format!("SELECT * FROM matches WHERE id IN ({list}) {locking}");
        let seats = format!(
            "SELECT seats.*, name, is_banned FROM seats LEFT JOIN players ON id = player_id WHERE match_id IN ({list})"
        );
        let matches = tx.all::<MatchRow>(&matches, ids.clone());
        let seats = tx.all::<SeatRow>(&seats, ids);
        let (matches, seats, downtime) = try_join3(matches, seats, Downtime::read(tx)).await?;
        let now = Time::now();

        let mut by_id = matches
            .into_iter()
            .map(|row| Ok((row.id.clone(), row.into_match(downtime.until(now))?)))
            .collect::<Result<HashMap<_, _>>>()?;
        for row in seats {
            by_id.entry(row.match_id.clone()).and_modify(|stored| stored.seats[row.side as usize] = row.to_seat());
        }
        Ok(Self { by_id, now, downtime })
    }

    pub(super) fn get(&self, id: &MatchId) -> Result<StoredMatch> {
        self.by_id.get(id).cloned().ok_or_else(|| Code::NotFound.because("there is no match with this id"))
    }

    /// A locked match to change and then [`save`](Self::save). If its time has run out, it has ended.
    pub(super) fn edit(&self, id: &MatchId) -> Result<StoredMatch> {
        let mut stored = self.get(id)?;
        stored.play.run_clock(self.now);
        Ok(stored)
    }

    /// Saves a match that is one of these, or else a new one.
    pub(super) async fn save(&self, tx: &dyn Transaction, mut stored: StoredMatch) -> Result<StoredMatch> {
        let before = self.by_id.get(&stored.id);
        if before == Some(&stored) {
            return Ok(stored);
        }
        let stage = stored.play.state.stage();
        let stage_before = before.map(|before| before.play.state.stage());
        if stage == Stage::Finished && stage_before != Some(stage) {
            stored.finished_at = Some(self.now);
            count_result(tx, &mut stored).await?;
        }
        if before.is_none() {
            insert_match(tx, &stored)?;
        }
        update_match(tx, &stored, self.downtime.until(self.now))?;
        // Otherwise the silence would go on counting, and would move the deadline that has just been set.
        if stage != Stage::Finished && self.downtime.was_down(self.now) {
            self.downtime.beat(tx, self.now)?;
        }
        if stage_before != Some(stage) || before.is_some_and(|before| before.seats != stored.seats) {
            Side::ALL.into_iter().try_for_each(|side| save_seat(tx, &stored, side))?;
        }
        events::record(tx, before, &stored, self.now).map(|()| stored)
    }
}

async fn count_result(tx: &dyn Transaction, stored: &mut StoredMatch) -> Result<()> {
    let result = |side| stored.player(side).zip(stored.play.outcome(side));
    if let Some((side, engine)) = stored.engine()
        && let Some((player, _)) = result(side.opponent())
    {
        return engine.record(tx, (side.opponent(), player), &stored.play.game, stored.terms.group.clone()).await;
    }
    let [Some(red), Some(blue)] = Side::ALL.map(result) else { return Ok(()) };
    Player::lock_all(tx, stored.players())?;
    tallies::count(tx, [red, blue])?;
    if stored.terms.is_rated {
        let changes = ratings::count(tx, [red, blue], stored.terms.group.as_ref()).await?;
        for (seat, change) in stored.seats.iter_mut().zip(changes) {
            if let Seat::Player(seated) = seat {
                seated.rating_change = Some(change);
            }
        }
    }
    Ok(())
}

/// Writes what never changes. [`update_match`] writes the rest.
fn insert_match(tx: &dyn Transaction, stored: &StoredMatch) -> Result<()> {
    insert!(
        tx,
        matches {
            id: &stored.id,
            size: stored.play.game.size().to_string(),
            seconds_per_move: stored.play.time_per_move.unwrap_or_default().as_secs(),
            rated: stored.terms.is_rated,
            group_id: stored.terms.group.as_ref(),
            awaited: stored.challenged.map(Side::name),
            pool: stored.pool.as_deref(),
            created_at: stored.created_at,
            version: 0,
            moves: "",
            state: "",
            invites: "",
        }
    )
}

fn update_match(tx: &dyn Transaction, stored: &StoredMatch, downtime: Duration) -> Result<()> {
    let Match { game, state, version, .. } = &stored.play;
    let (end, winner) = state.ending().unzip();
    tx.execute(
        "UPDATE matches SET version = $2, moves = $3, state = $4, due = $5, ending = $6, winner = $7, rematch_id = $8, \
         invites = $9, finished_at = $10 WHERE id = $1",
        params![
            &stored.id,
            *version,
            notation::write_moves(game),
            state.stage().name(),
            state.due().map(|due| due - downtime),
            end.map(End::name),
            winner.flatten().map(Side::name),
            stored.rematch.as_ref(),
            stored.invites.join(" "),
            stored.finished_at,
        ],
    )
}

/// A seat repeats the match's state, group and opponent, so that each page of a player's list is one run of an index.
fn save_seat(tx: &dyn Transaction, stored: &StoredMatch, side: Side) -> Result<()> {
    let (seated, engine) = match stored.seat(side) {
        Seat::Free => return Ok(()),
        Seat::Player(seated) => (Some(seated), None),
        Seat::Engine(engine) => (None, Some(engine)),
        Seat::Erased => (None, None),
    };
    insert!(
        tx,
        seats {
            match_id: &stored.id,
            side: side.name(),
            player_id: stored.player(side),
            serial: seated.map_or(0, |seated| seated.serial),
            opponent_id: seated.and(stored.player(side.opponent())),
            state: if stored.awaited() == Some(side) { OFFERED } else { stored.play.state.stage().name() },
            group_id: stored.terms.group.as_ref(),
            rating_change: seated.and_then(|seated| seated.rating_change),
            engine: engine.map(|engine| engine.difficulty.to_string()),
            seed: engine.map(|engine| engine.seed),
        },
        "ON CONFLICT (match_id, side) DO UPDATE SET player_id = excluded.player_id, opponent_id = excluded.opponent_id, \
         state = excluded.state, rating_change = excluded.rating_change"
    )
}

impl MatchRow {
    fn into_match(self, downtime: Duration) -> Result<StoredMatch> {
        let state = match (self.state, self.due.map(|due| due + downtime), self.ending) {
            (Stage::Waiting, Some(expires), _) => State::Waiting { expires },
            (Stage::Playing, deadline, _) => State::Playing { deadline },
            (Stage::Finished, _, Some(end)) => State::Finished { end, winner: self.winner },
            _ => return Err(Problem::internal("a stored match is in no known state")),
        };
        let game = notation::read_moves(&self.moves, self.size).map_err(Problem::internal)?;
        Ok(StoredMatch {
            id: self.id,
            play: Match {
                game,
                state,
                time_per_move: Some(Duration::from_secs(self.seconds_per_move)).filter(|time| !time.is_zero()),
                version: self.version,
            },
            seats: [Seat::Free, Seat::Free],
            terms: Terms { is_rated: self.rated, group: self.group_id },
            challenged: self.awaited,
            pool: self.pool,
            created_at: self.created_at,
            finished_at: self.finished_at,
            rematch: self.rematch_id,
            invites: self.invites.split_whitespace().map(String::from).collect(),
        })
    }
}

impl SeatRow {
    fn to_seat(&self) -> Seat {
        if let Some((difficulty, seed)) = self.engine.as_deref().and_then(Difficulty::named).zip(self.seed) {
            return Seat::Engine(EngineSeat { difficulty, seed });
        }
        match self.player_id.clone().zip(self.name.clone()) {
            Some((id, name)) => Seat::Player(Seated {
                id,
                name,
                serial: self.serial,
                is_banned: self.is_banned == Some(1),
                rating_change: self.rating_change,
            }),
            None => Seat::Erased,
        }
    }
}
