//! The operations on players' records.

use std::time::Duration;

use jiff::Timestamp;

use super::access::{self, Credential};
use super::{Caller, Error, Result, Service};
use crate::analysis::{Level, claim};
use crate::budget::Budget;
use crate::lookahead;
use crate::notation;
use crate::query::{Cost, ENGINE_VERSION};
use crate::rules::{Game, Outcome, Side, Size, Status};
use crate::store::{
    Cursor, GameId, Leader, Leaderboard, NewGame, Played, Player, PlayerChange, PlayerId, PlayerName, Store, Stored,
    StoredGame, TokenHash,
};

/// The check of a win is limited by nodes. This only ends one that the machine is too busy to finish.
const CHECK_TIME: Duration = Duration::from_secs(25);

/// A game that a player says they played.
#[derive(Debug, Clone)]
pub(crate) struct Claim {
    pub(crate) game: Game,
    pub(crate) level: Level,
    pub(crate) side: Side,
    pub(crate) resigned: bool,
    pub(crate) played_at: Option<Timestamp>,
}

#[derive(Debug)]
pub(crate) struct History {
    pub(crate) games: Vec<StoredGame>,
    pub(crate) next: Option<Cursor>,
}

#[derive(Debug, Clone)]
pub(crate) struct LeaderboardQuery {
    pub(crate) size: Size,
    pub(crate) level: Level,
    pub(crate) id_prefix: Option<PlayerId>,
    pub(crate) limit: u32,
}

#[derive(Debug)]
pub(crate) struct Ranked {
    /// Players with equal wins share a rank.
    pub(crate) rank: usize,
    pub(crate) name: PlayerName,
    pub(crate) wins: i64,
    /// For the operator only.
    pub(crate) id: Option<PlayerId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum StoreHealth {
    Ok,
    Unavailable,
    Disabled,
}

/// One player's records. Holding this is the proof that the caller may act for the player.
pub(crate) struct Account<'a> {
    service: &'a Service,
    caller: &'a Caller,
    id: PlayerId,
}

impl Service {
    pub(crate) async fn store_health(&self) -> StoreHealth {
        // A probe is answered promptly even when the database hangs.
        match tokio::time::timeout(Duration::from_millis(800), self.storage.read("ping", |store| store.ping())).await {
            Ok(Ok(())) => StoreHealth::Ok,
            Ok(Err(Error::StoreDisabled)) => StoreHealth::Disabled,
            _ => StoreHealth::Unavailable,
        }
    }

    /// Makes a player, and returns the token with it.
    pub(crate) async fn sign_up(&self, change: PlayerChange, caller: &Caller) -> Result<(Player, String)> {
        self.storage.require()?;
        self.gate.admit_signup(caller)?;
        let id = access::random_hex::<12>()?.parse().map_err(Error::internal)?;
        let token = access::random_hex::<32>()?;
        let change = PlayerChange { token: Some(TokenHash::of(&token)), ..change };
        Ok((Account { service: self, caller, id }.put(change).await?.value, token))
    }

    pub(crate) async fn account<'a>(&'a self, id: PlayerId, caller: &'a Caller) -> Result<Account<'a>> {
        self.storage.require()?;
        if !caller.is_operator() && self.player_of(caller).await?.ok_or(Error::Unauthorized)? != id {
            return Err(Error::OtherPlayer);
        }
        Ok(Account { service: self, caller, id })
    }

    /// A player is told that this is not for them, and not that their token is bad, lest they throw it away.
    pub(super) async fn require_operator(&self, caller: &Caller, action: &'static str) -> Result<()> {
        if caller.is_operator() {
            return Ok(());
        }
        let is_player = matches!(self.player_of(caller).await, Ok(Some(_)));
        Err(if is_player { Error::OperatorOnly(action) } else { Error::KeyMissing(action) })
    }

    async fn player_of(&self, caller: &Caller) -> Result<Option<PlayerId>> {
        let Credential::Token(token) = caller.credential.clone() else { return Ok(None) };
        self.storage.read("token_holder", move |store| store.token_holder(&token)).await
    }

    pub(crate) async fn leaderboard(&self, query: LeaderboardQuery, caller: &Caller) -> Result<Vec<Ranked>> {
        self.storage.require()?;
        if query.id_prefix.is_some() {
            self.require_operator(caller, "`id_prefix`").await?;
        }
        let LeaderboardQuery { size, level, id_prefix, limit } = query;
        let board = Leaderboard { size: size.to_string(), difficulty: level.name().into() };
        let read = move |store: &Store| store.leaders(&board, id_prefix.as_ref(), limit);
        let leaders = self.storage.read("leaders", read).await?;
        let ranked = |Leader { id, name, wins }: &Leader| Ranked {
            rank: leaders.partition_point(|other| other.wins > *wins) + 1,
            name: name.clone(),
            wins: *wins,
            id: caller.is_operator().then(|| id.clone()),
        };
        Ok(leaders.iter().map(ranked).collect())
    }
}

impl Account<'_> {
    pub(crate) async fn get(self) -> Result<Player> {
        self.service.storage.read("player", move |store| store.player(&self.id)).await?.ok_or(Error::NoSuchPlayer)
    }

    pub(crate) async fn put(self, change: PlayerChange) -> Result<Stored<Player>> {
        self.service
            .storage
            .write("put_player", move |store| store.put_player(&self.id, change))
            .await?
            .ok_or(Error::NameMissing)
    }

    pub(crate) async fn replace_token(self) -> Result<String> {
        let token = access::random_hex::<32>()?;
        let hash = TokenHash::of(&token);
        found(self.service.storage.write("set_token", move |store| store.set_token(&self.id, hash)).await?)
            .map(|()| token)
    }

    pub(crate) async fn history(self, before: Option<Cursor>, limit: u32) -> Result<History> {
        // One more than is asked for tells whether another page follows.
        let games = self.service.storage.read("games", move |store| store.games(&self.id, before, limit + 1)).await?;
        let mut games = games.ok_or(Error::NoSuchPlayer)?;
        let has_more = games.len() > limit as usize;
        games.truncate(limit as usize);
        Ok(History { next: games.last().map(|game| game.at).filter(|_| has_more), games })
    }

    pub(crate) async fn reset(self) -> Result<()> {
        found(self.service.storage.write("reset", move |store| store.reset(&self.id)).await?)
    }

    pub(crate) async fn erase(self) -> Result<()> {
        found(self.service.storage.write("erase", move |store| store.erase(&self.id)).await?)
    }

    pub(crate) async fn put_game(self, id: GameId, claim: Claim) -> Result<Stored<StoredGame>> {
        let (played, outcome) = claim.replay()?;
        let player = self.id.clone();
        let game_id = id.clone();
        // A retry is answered from the store, without a second check, and counts against no limit.
        let earlier = self.service.storage.read("game", move |store| store.game(&player, &game_id)).await?;
        let stored = match earlier {
            Some(value) => Stored { value, is_new: false },
            None => {
                self.service.gate.admit_game(self.caller, &self.id)?;
                let at = claim.played_at;
                let doubt = if outcome == Outcome::Win { self.check(claim).await? } else { None };
                let game = NewGame {
                    id,
                    played: played.clone(),
                    outcome,
                    verified: outcome == Outcome::Win && doubt.is_none(),
                    doubt: doubt.map(|doubt| (doubt.ply as i64, doubt.reason.name().to_owned())),
                    engine_version: ENGINE_VERSION.to_owned(),
                    at,
                };
                let stored =
                    self.service.storage.write("put_game", move |store| store.put_game(&self.id, game)).await?;
                stored.ok_or(Error::NoSuchPlayer)?
            }
        };
        if stored.value.played == played { Ok(stored) } else { Err(Error::Conflict) }
    }

    /// A check that cannot be finished is an error, so that a true win is never stored as unverified for want of time.
    async fn check(&self, Claim { game, level, side, .. }: Claim) -> Result<Option<claim::Doubt>> {
        let is_short = level <= Level::Medium || level == Level::Hard && lookahead::is_quick(game.size());
        let cost = if is_short { Cost::Short } else { Cost::Long };
        let engine = self.service.engine.clone();
        let check = move |budget: &Budget| claim::doubt(&game, level, side.opponent(), engine.solver(), budget);
        let budget = Budget::unlimited().with_time(CHECK_TIME);
        self.service.processor.compute(cost, self.caller.client, &budget, check).await?.value.or(Err(Error::Overloaded))
    }
}

impl Claim {
    /// The game in its plain form, and how it ended for the player. A finished game cannot be resigned.
    fn replay(&self) -> Result<(Played, Outcome)> {
        let (outcome, resigned) = match self.game.status() {
            Status::Won { winner } => (if winner == self.side { Outcome::Win } else { Outcome::Loss }, false),
            Status::Draw => (Outcome::Draw, false),
            Status::InProgress { .. } if self.resigned => (Outcome::Loss, true),
            Status::InProgress { .. } => return Err(Error::Unfinished),
        };
        let size = self.game.size().to_string();
        let difficulty = self.level.name().to_owned();
        Ok((
            Played {
                size,
                difficulty,
                side: self.side,
                first: self.game.position().first(),
                moves: notation::write_moves(&self.game),
                resigned,
            },
            outcome,
        ))
    }
}

fn found(exists: bool) -> Result<()> {
    if exists { Ok(()) } else { Err(Error::NoSuchPlayer) }
}
