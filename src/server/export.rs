//! Everything that is stored about a player, as one document.

use std::io::{BufWriter, Read, Seek, Write};

use actix_web::HttpResponse;
use actix_web::web::Bytes;
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;
use utoipa::ToSchema;

use crate::api::{JSON, NoFields, Problem, Result};
use crate::server::database::{Transaction, params};
use crate::server::http::{Endpoint, Input, endpoint};
use crate::server::matches::{MatchFilter, MatchReply, Viewer};
use crate::server::players::{
    ACCOUNT_ERRORS, Account, Clearing, Player, PlayerId, PlayerPath, RatingKind, StoredRating,
};
use crate::server::profile::Profile;
use crate::server::records::StoredGame;
use crate::server::time::Time;

/// How many games or matches are held in memory at once.
const PAGE: usize = 500;

/// A longer document goes to a temporary file, so that a slow client holds neither memory nor a transaction.
const MOST_BYTES_IN_MEMORY: usize = 1 << 20;

/// Exports take turns, so that they leave most of the connections to other reads.
static TURN: Semaphore = Semaphore::const_new(1);

pub(super) fn endpoints() -> Vec<Endpoint> {
    vec![endpoint!(export_player, [ACCOUNT_ERRORS])]
}

/// Everything that is stored about a player.
#[derive(Serialize, ToSchema)]
struct Export {
    player: Profile,
    /// How many of the player's tokens work. Only their hashes are stored.
    tokens: i64,
    /// If the player has made a code for a new device and not used it. Only its hash is stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime)]
    code_expires_at: Option<Time>,
    standings: Vec<OwnStanding>,
    /// From rated matches.
    ratings: Vec<StoredRating>,
    solo_ratings: Vec<StoredRating>,
    /// Against the engine, newest first.
    games: Vec<StoredGame>,
    /// Newest first.
    matches: Vec<MatchReply>,
}

/// A player's verified wins on one leaderboard.
#[derive(Serialize, Deserialize, ToSchema)]
struct OwnStanding {
    /// Absent for the leaderboard of all games.
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    size: String,
    difficulty: String,
    wins: i64,
}

/// Export a player
///
/// Everything that is stored about the player, as it was at one moment.
#[utoipa::path(get, path = "/v1/players/{id}/export", tag = "records", params(PlayerPath), security(("bearer" = [])),
    responses((status = 200, description = "The player's data", body = Export)))]
async fn export_player(Account { id, visitor }: Account, _: Input<NoFields>) -> Result<HttpResponse> {
    let _turn = TURN.acquire().await;
    let is_operator = visitor.is_operator();
    let written = visitor.database.read("export", async move |tx| {
        let mut file = BufWriter::new(tempfile::spooled_tempfile(MOST_BYTES_IN_MEMORY));
        write_export(tx, &id, is_operator, &mut file).await?;
        file.rewind().map_err(Problem::internal)?;
        file.into_inner().map_err(Problem::internal)
    });
    let mut file = written.await?;
    let chunks = std::iter::from_fn(move || {
        let mut chunk = Vec::new();
        let read = (&mut file).take(64 << 10).read_to_end(&mut chunk);
        read.map(|length| (length > 0).then(|| Bytes::from(chunk))).transpose()
    });
    Ok(HttpResponse::Ok().content_type(JSON).streaming(futures_util::stream::iter(chunks)))
}

async fn write_export(tx: &dyn Transaction, id: &PlayerId, is_operator: bool, file: &mut impl Write) -> Result<()> {
    let standings = "SELECT *, nullif(group_id, '') AS \"group\" FROM standings WHERE player_id = $1 ORDER BY group_id, size, difficulty";
    let (ratings, solo_ratings) =
        StoredRating::of(tx, id, None).await?.into_iter().partition(|rating| rating.kind == RatingKind::Matches);
    let outline = Export {
        player: Profile::read(tx, id).await?,
        tokens: tx.value("SELECT count(*) FROM tokens WHERE player_id = $1 AND is_replaced = 0", params![id]).await?,
        code_expires_at: tx.column("SELECT expires_at FROM codes WHERE player_id = $1", params![id]).await?.pop(),
        standings: tx.all(standings, params![id]).await?,
        ratings,
        solo_ratings,
        games: Vec::new(),
        matches: Vec::new(),
    };
    // The two long lists come last, and are written into the outline a page at a time.
    let outline = to_json(&outline)?;
    let mut write = |text: &str| file.write_all(text.as_bytes()).map_err(Problem::internal);
    write(outline.trim_end_matches(r#"],"matches":[]}"#))?;

    let mut cursor = None;
    let mut has_more = Player::read(tx, id).await?.clearing == Clearing::Nothing;
    while has_more {
        let (games, next) = StoredGame::page(tx, id, cursor, PAGE).await?;
        write(&items(&games, next.is_some())?)?;
        (cursor, has_more) = (next, next.is_some());
    }
    write(r#"],"matches":["#)?;

    let viewer = Viewer { player: Some(id.clone()), is_operator, sees_group: true };
    let (mut cursor, mut has_more) = (None, true);
    while has_more {
        let (matches, next) = MatchFilter::default().page(tx, id, cursor, PAGE).await?;
        write(&items(&Vec::from_iter(matches.iter().map(|stored| viewer.show(stored))), next.is_some())?)?;
        (cursor, has_more) = (next, next.is_some());
    }
    write("]}")
}

/// The inside of a JSON array.
fn items(page: &[impl Serialize], has_more: bool) -> Result<String> {
    Ok(page.iter().map(to_json).collect::<Result<Vec<_>>>()?.join(",") + if has_more { "," } else { "" })
}

fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(Problem::internal)
}
