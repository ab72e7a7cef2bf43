use std::future::ready;
use std::rc::Rc;

use actix_web::HttpResponse;
use actix_web::web::{Bytes, Data, Path};
use futures_util::{Stream, StreamExt, stream};
use serde::Serialize;

use super::PlayerPath;
use crate::api::{NoFields, Problem};
use crate::server::http::extract::Input;
use crate::server::http::reply::Reply;
use crate::server::service::{Caller, History, Service};
use crate::server::store::{Cursor, MatchQuery, PlayerId};
use crate::server::wire::{ExportReply, MatchReply, StoredGameReply};

const PAGE: u32 = 200;

/// Export a player
///
/// Everything that is stored about the player, as one document. It is streamed, so if the store fails on the way the
/// connection is broken off, and the JSON is not whole.
#[utoipa::path(get, path = "/v1/players/{id}/export", tag = "records", params(PlayerPath), security(("bearer" = [])),
    responses((status = 200, description = "The player's data", body = ExportReply)))]
pub(crate) async fn export_player(
    service: Data<Service>,
    caller: Caller,
    player: Path<PlayerPath>,
    _: Input<NoFields>,
) -> Reply<HttpResponse> {
    let id: PlayerId = player.id.parse()?;
    let frame =
        ExportReply::frame(service.account(id.clone(), &caller).await?.dossier().await?).map_err(Problem::internal)?;
    let [start, middle, end] = frame.map(|text| stream::once(ready(Ok(Bytes::from(text)))));
    let source = Rc::new(Source { service, caller, id });
    let games = items(Rc::clone(&source), async |source: Rc<Source>, before| source.games(before).await);
    let matches = items(source, async |source: Rc<Source>, before| source.matches(before).await);
    Ok(HttpResponse::Ok()
        .content_type("application/json")
        .streaming(start.chain(games).chain(middle).chain(matches).chain(end)))
}

/// Each page asks again whether the caller may read it.
struct Source {
    service: Data<Service>,
    caller: Caller,
    id: PlayerId,
}

impl Source {
    async fn games(&self, before: Option<Cursor>) -> Reply<(Vec<StoredGameReply>, Option<Cursor>)> {
        let History { games, next } =
            self.service.account(self.id.clone(), &self.caller).await?.history(before, PAGE).await?;
        Ok((games.into_iter().map(Into::into).collect(), next))
    }

    async fn matches(&self, before: Option<i64>) -> Reply<(Vec<MatchReply>, Option<i64>)> {
        let query = MatchQuery { stage: None, opponent: None, before, limit: PAGE };
        let (page, viewer) = self.service.account(self.id.clone(), &self.caller).await?.matches(query).await?;
        Ok((
            page.matches.iter().map(|stored| MatchReply::new(stored, &viewer).with_group_of(stored)).collect(),
            page.next,
        ))
    }
}

/// The inside of a JSON array, a page at a time.
fn items<T: Serialize, Place>(
    source: Rc<Source>,
    page: impl AsyncFn(Rc<Source>, Option<Place>) -> Reply<(Vec<T>, Option<Place>)> + Copy,
) -> impl Stream<Item = Reply<Bytes>> {
    stream::try_unfold((source, Some(None)), move |(source, place)| async move {
        let Some(before) = place else { return Ok(None) };
        let comma = if before.is_some() { "," } else { "" };
        let (items, next) = page(Rc::clone(&source), before).await?;
        let items: Vec<_> =
            items.iter().map(serde_json::to_string).collect::<Result<_, _>>().map_err(Problem::internal)?;
        Ok((!items.is_empty()).then(|| (Bytes::from(format!("{comma}{}", items.join(","))), (source, next.map(Some)))))
    })
}
