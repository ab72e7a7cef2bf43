//! Playing again, with the colours swapped.

use actix_web::web::{Data, Json, Path};

use super::engine_seat::EngineSeat;
use super::new_match::{NewMatch, Start, join};
use super::play::ActorRequest;
use super::rules::State;
use super::store::Matches;
use super::stored::{MatchId, Seat, StoredMatch, Terms};
use super::{MatchPath, MatchReply, Viewer};
use crate::api::{Code, Result};
use crate::engine::rules::Game;
use crate::server::caller::Caller;
use crate::server::database::Transaction;
use crate::server::http::Deferred;
use crate::server::players::{PlayerId, Visitor};
use crate::server::scheduler::Scheduler;
use crate::server::secrets;

/// Offer or accept a rematch
///
/// The first of a finished match's players to call gets a new match that waits, with the colours swapped, and the old
/// one gains `rematch`. The other player accepts by the same call, or by joining the new match, and declines by
/// aborting it. The engine accepts at once. It is safe to retry.
#[utoipa::path(post, path = "/v1/matches/{id}/rematch", tag = "matches", params(MatchPath), request_body = ActorRequest,
    security(("bearer" = [])), responses((status = 200, description = "The new match", body = MatchReply)))]
pub(super) async fn rematch(
    visitor: Visitor,
    scheduler: Data<Scheduler>,
    path: Path<MatchPath>,
    request: Deferred<ActorRequest>,
) -> Result<Json<MatchReply>> {
    let player = visitor.acting_for(ActorRequest::named(&visitor, request)?)?;
    let id = MatchId::new(&path.id)?;
    let old = visitor.database.read("match", async move |tx| Matches::read(tx, [&id]).await?.get(&id));
    let old = old.await?;
    let new = propose(&old, &player, visitor.is_operator())?.with_opening(&scheduler, &visitor.caller).await?;

    let viewer = Viewer::new(&visitor, Some(player.clone()));
    let caller = visitor.caller;
    let stored =
        visitor.database.write("rematch", async move |tx| offer_or_accept(tx, &old.id, &new, &player, &caller).await);
    Ok(Json(viewer.show(&stored.await?)))
}

fn propose(old: &StoredMatch, player: &PlayerId, is_by_operator: bool) -> Result<NewMatch> {
    let side = old.acting_side(player)?;
    let mut players = vec![(side.opponent(), player.clone())];
    let start = match (old.play.outcome(side), old.seat(side.opponent())) {
        (Some(_), seat @ Seat::Player(other)) if seat.can_play() => {
            players.push((side, other.id.clone()));
            Start::Challenge(side)
        }
        (Some(_), Seat::Engine(engine)) => Start::Engine(EngineSeat::new(engine.difficulty)),
        _ => {
            let detail = "a rematch needs a finished match whose two players are both still there";
            return Err(Code::Conflict.because(detail).saying("problem-no-rematch"));
        }
    };
    Ok(NewMatch {
        id: MatchId(secrets::random_hex(16)),
        players,
        start,
        game: Game::new(old.play.game.size()),
        time_per_move: old.play.time_per_move,
        terms: Terms { is_rated: old.terms.is_rated && is_by_operator, group: old.terms.group.clone() },
    })
}

async fn offer_or_accept(
    tx: &dyn Transaction,
    id: &MatchId,
    new: &NewMatch,
    player: &PlayerId,
    caller: &Caller,
) -> Result<StoredMatch> {
    // The old match and the offer must be locked together. This lock keeps the offer's id from changing until then.
    tx.lock_name(&id.0)?;
    let offered = Matches::read(tx, [id]).await?.get(id)?.rematch;
    let matches = Matches::lock(tx, offered.iter().chain([id])).await?;
    let offer = offered.map(|id| matches.edit(&id)).transpose()?;
    if let Some(mut offer) = offer.filter(|offer| offer.play.state != State::ABANDONED) {
        if offer.awaited().is_some_and(|side| offer.player(side) == Some(player)) {
            join(tx, &mut offer, player, caller.is_operator(), matches.now).await?;
        }
        return matches.save(tx, offer).await;
    }
    caller.admit_game(&player.0)?;
    let offer = new.create(tx, caller.is_operator()).await?;
    let mut old = matches.get(id)?;
    old.rematch = Some(new.id.clone());
    old.play.touch();
    matches.save(tx, old).await.map(|_| offer)
}
