//! Making a match, afresh or as a rematch.

use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::http::StatusCode;
use actix_web::web::{Json, Path};
use futures_util::future::{try_join, try_join_all};
use serde::Deserialize;

use super::play::{ActorRequest, join, lock_with_room};
use super::rules::{Match, Stage};
use super::store::Matches;
use super::stored::{MatchId, Seat, StoredMatch, Terms};
use super::{MatchPath, MatchReply, Viewer};
use crate::api::{Between, Code, Field, Kind, Moves, Result, clash, read_game, request};
use crate::engine::notation;
use crate::engine::rules::{Game, Side, Size};
use crate::server::caller::Caller;
use crate::server::database::{Transaction, params};
use crate::server::http::Deferred;
use crate::server::players::{GroupId, Player, PlayerId, Visitor, group_key};
use crate::server::secrets;

const DAY: u32 = 86_400;

/// An invite cannot be read back, so each retry gets a new one. The first and the newest others work, this many in all.
const MOST_INVITES: usize = 16;

pub(crate) struct NewMatch {
    pub(crate) id: MatchId,
    /// One player, who waits for another, or two.
    pub(crate) players: Vec<(Side, PlayerId)>,
    pub(crate) game: Game,
    pub(crate) time_per_move: Duration,
    pub(crate) terms: Terms,
    pub(crate) invite: Option<String>,
}

impl NewMatch {
    pub(crate) async fn create(&self, tx: &dyn Transaction, is_by_operator: bool) -> Result<StoredMatch> {
        Player::lock_all(tx, self.players.iter().map(|(_, id)| id))?;
        let players = try_join_all(self.players.iter().map(|(_, id)| lock_with_room(tx, id, is_by_operator)));
        let (players, matches) = try_join(players, Matches::read(tx, &[])).await?;
        let mut stored = StoredMatch {
            id: self.id.clone(),
            play: Match::new(self.game.clone(), self.time_per_move, matches.now),
            seats: [Seat::Free, Seat::Free],
            terms: self.terms.clone(),
            created_at: matches.now,
            rematch: None,
            invites: self.invite.as_deref().map(secrets::hash).into_iter().collect(),
        };
        self.players.iter().zip(players).try_for_each(|((side, _), player)| stored.sit(tx, *side, player))?;
        if stored.free_side().is_none() {
            stored.play.begin(matches.now)?;
        }
        matches.save(tx, stored).await
    }
}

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

/// `None` leaves it to chance.
#[derive(Debug, Clone, Copy)]
struct ChosenSide(Option<Side>);

impl Kind for ChosenSide {
    fn read(field: Field) -> Result<Self> {
        field.one_of(&[Some(Side::Red), Some(Side::Blue), None].map(Self), |chosen| {
            chosen.0.map_or("random", Side::name)
        })
    }
}

impl NewMatchRequest {
    /// Returns the match, and a text that is the same for every request that asks for the same.
    fn read(self, visitor: &Visitor) -> Result<(NewMatch, String)> {
        let game = read_game(self.moves.as_ref(), self.size, None)?;
        if self.red.is_some() && self.red == self.blue {
            return Err(Code::InvalidValue.because("`red` and `blue` are the same player: name two"));
        }
        let named: Vec<_> =
            Side::ALL.into_iter().zip([self.red, self.blue]).filter_map(|(side, id)| Some((side, id?))).collect();
        let side = self.side.and_then(|chosen| chosen.0);
        if named.len() == 1 && !game.moves().is_empty() {
            return Err(Code::InvalidRequest.because("`moves` needs both `red` and `blue`"));
        }
        if let (Some(_), Some((seated, _))) = (side, named.first()) {
            return Err(clash("side", seated.name()));
        }
        let terms = Terms { is_rated: self.rated.unwrap_or(false), group: self.group };
        visitor.require_key_for("seating players as `red` and `blue`", !named.is_empty())?;
        visitor
            .require_key_for("`moves`, `rated` or `group`", terms != Terms::default() || !game.moves().is_empty())?;

        // The hash of this text is stored, so its form must stay as it is.
        let seconds = self.seconds_per_move.map_or(3 * DAY, |seconds| seconds.0);
        let seats: String = named.iter().map(|(side, id)| format!("{side}={},", id.0)).collect();
        let (moves, group) = (notation::write_moves(&game), group_key(terms.group.as_ref()));
        let asked = format!(
            "{}{seats} {} {moves} {seconds} {} {group}",
            side.map_or("", Side::name),
            game.size(),
            terms.is_rated
        );

        let players = match visitor.player.clone() {
            Some(own) => vec![(side.unwrap_or_else(|| Side::ALL[usize::from(secrets::random_bytes(1)[0] % 2)]), own)],
            None if named.is_empty() => {
                return Err(
                    Code::InvalidRequest.because("with the operator's key, say who plays: send `red`, `blue` or both")
                );
            }
            None => named,
        };
        let (invite, time_per_move) =
            ((players.len() == 1).then(|| secrets::random_hex(16)), Duration::from_secs(seconds.into()));
        Ok((NewMatch { id: MatchId(secrets::random_hex(16)), players, game, time_per_move, terms, invite }, asked))
    }
}

/// Make a match
///
/// A player gets a match that waits, and a secret `invite` to pass to a friend along with the match's `id`. The
/// operator's key can seat two players at once, and rate the match.
#[utoipa::path(post, path = "/v1/matches", tag = "matches", params(("Idempotency-Key" = Option<String>, Header,
    description = "Any text of your own, such as a UUID. A request that repeats it gets the same match.")), request_body = NewMatchRequest,
    security(("bearer" = [])), responses((status = 201, description = "The match", body = MatchReply)))]
pub(super) async fn create_match(
    visitor: Visitor,
    http: HttpRequest,
    request: Deferred<NewMatchRequest>,
) -> Result<(Json<MatchReply>, StatusCode)> {
    let (new, asked) = visitor.require_token_or_key().and(request)?.0.read(&visitor)?;
    let owner = visitor.player.as_ref().map_or("", |player| &player.0);
    let key = http.headers().get("idempotency-key").filter(|key| !key.is_empty());
    let key = key.map(|key| secrets::hash(&format!("{owner} {}", hex::encode(key))));
    let (caller, owner) = (visitor.caller.clone(), owner.to_owned());

    let (invite, is_by_operator, asked) = (new.invite.clone(), visitor.is_operator(), secrets::hash(&asked));
    let stored = visitor.database.write("create_match", async move |tx| {
        if let Some(key) = &key
            && let Some(earlier) = made_earlier(tx, key, &asked).await?
        {
            return add_invite(tx, &earlier, new.invite.as_deref()).await;
        }
        caller.admit_game(&owner)?;
        let stored = new.create(tx, is_by_operator).await?;
        let Some(key) = &key else { return Ok(stored) };
        tx.execute(
            "UPDATE matches SET request_key = $2, request_hash = $3 WHERE id = $1",
            params![&new.id, &**key, &*asked],
        )?;
        Ok(stored)
    });
    let mut reply = Viewer::new(&visitor, visitor.player.clone()).show(&stored.await?);
    reply.invite = invite;
    Ok((Json(reply), StatusCode::CREATED))
}

/// The match that an earlier request made under the same Idempotency-Key.
async fn made_earlier(tx: &dyn Transaction, key: &str, asked: &str) -> Result<Option<MatchId>> {
    #[derive(Deserialize)]
    struct Earlier {
        id: MatchId,
        request_hash: String,
    }
    tx.lock_name(key)?;
    match tx.optional::<Earlier>("SELECT id, request_hash FROM matches WHERE request_key = $1", params![key]).await? {
        Some(earlier) if earlier.request_hash != asked => Err(Code::Conflict
            .because("another match was asked for under this Idempotency-Key: give each match a key of its own")),
        earlier => Ok(earlier.map(|earlier| earlier.id)),
    }
}

async fn add_invite(tx: &dyn Transaction, id: &MatchId, invite: Option<&str>) -> Result<StoredMatch> {
    let matches = Matches::lock(tx, std::slice::from_ref(id)).await?;
    let mut stored = matches.edit(id)?;
    stored.invites.extend(invite.map(secrets::hash));
    if stored.invites.len() > MOST_INVITES {
        stored.invites.remove(1);
    }
    matches.save(tx, stored).await
}

/// Offer or accept a rematch
///
/// The first of a finished match's players to call gets a new match that waits, with the colours swapped, and the old
/// one gains `rematch`. The other player's call starts it. It is safe to retry.
#[utoipa::path(post, path = "/v1/matches/{id}/rematch", tag = "matches", params(MatchPath), request_body = ActorRequest,
    security(("bearer" = [])), responses((status = 200, description = "The new match", body = MatchReply)))]
pub(super) async fn rematch(
    visitor: Visitor,
    path: Path<MatchPath>,
    request: Deferred<ActorRequest>,
) -> Result<Json<MatchReply>> {
    let (player, id) = (visitor.acting_for(ActorRequest::named(&visitor, request)?)?, MatchId::new(&path.id)?);
    let (viewer, caller) = (Viewer::new(&visitor, Some(player.clone())), visitor.caller);
    let stored =
        visitor.database.write("rematch", async move |tx| offer_or_accept(tx, &id, &player, &caller).await).await?;
    Ok(Json(viewer.show(&stored)))
}

async fn offer_or_accept(
    tx: &dyn Transaction,
    id: &MatchId,
    player: &PlayerId,
    caller: &Caller,
) -> Result<StoredMatch> {
    // The old match and the offer must be locked together. This lock keeps the offer's id from changing until then.
    tx.lock_name(&id.0)?;
    let offered = Matches::read(tx, std::slice::from_ref(id)).await?.get(id)?.rematch;
    let matches = Matches::lock(tx, &Vec::from_iter(offered.iter().chain([id]).cloned())).await?;
    let mut old = matches.get(id)?;
    let side = old.acting_side(player)?;
    if old.play.outcome(side).is_none() || old.player(side.opponent()).is_none() {
        return Err(Code::Conflict.because("a rematch needs a finished match whose two players are both still there"));
    }
    let has_lapsed = |offer: &StoredMatch| offer.play.state.stage() == Stage::Finished && offer.free_side().is_some();
    if let Some(mut offer) = offered.map(|id| matches.edit(&id)).transpose()?.filter(|offer| !has_lapsed(offer)) {
        if offer.side_of(player).is_none() {
            join(tx, &mut offer, player, caller.is_operator(), matches.now).await?;
        }
        return matches.save(tx, offer).await;
    }
    let new = NewMatch {
        id: MatchId(secrets::random_hex(16)),
        players: vec![(side.opponent(), player.clone())],
        game: Game::new(old.play.game.size()),
        time_per_move: old.play.time_per_move,
        terms: Terms { is_rated: old.terms.is_rated && caller.is_operator(), group: old.terms.group.clone() },
        invite: None,
    };
    caller.admit_game(&player.0)?;
    let offer = new.create(tx, caller.is_operator()).await?;
    old.rematch = Some(new.id);
    old.play.touch();
    matches.save(tx, old).await.map(|_| offer)
}
