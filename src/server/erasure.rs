//! Deleting a player's games, or everything about them.
//!
//! One small transaction makes the data seem gone, and marks the player. The rows are then deleted a few at a time, so
//! that other writes can come in between. If the process dies first, the mark shows what is left to do.

use actix_web::HttpResponse;

use crate::api::{NoFields, Problem, Result};
use crate::server::database::{Database, Transaction, params};
use crate::server::http::{Endpoint, Input, endpoint};
use crate::server::matches;
use crate::server::players::{ACCOUNT_ERRORS, Account, Clearing, Player, PlayerId, PlayerPath};

/// The most rows that one transaction deletes from a table.
const STEP: usize = 100;

/// The tables that a reset empties in steps, each with its key.
const LONG_TABLES: [(&str, &str); 2] =
    [("games", "player_id, id"), ("streaks", "player_id, size, difficulty, ends_at, ends_serial")];

pub(super) fn endpoints() -> Vec<Endpoint> {
    vec![endpoint!(reset_games, [ACCOUNT_ERRORS]), endpoint!(erase_player, [ACCOUNT_ERRORS])]
}

/// Reset a player's records
///
/// Deletes the games against the engine, and the records and solo rating that come from them. The player, their tokens
/// and their matches stay.
#[utoipa::path(delete, path = "/v1/players/{id}/games", tag = "records", params(PlayerPath), security(("bearer" = [])),
    responses((status = 204, description = "Reset")))]
async fn reset_games(Account { id, visitor }: Account, _: Input<NoFields>) -> Result<HttpResponse> {
    in_own_task(clear(visitor.database, id, Clearing::Games)).await
}

/// Erase a player
///
/// Deletes the name, the tokens, the games, the records and the ratings for good.
#[utoipa::path(delete, path = "/v1/players/{id}", tag = "records", params(PlayerPath), security(("bearer" = [])),
    responses((status = 204, description = "Erased")))]
async fn erase_player(Account { id, visitor }: Account, _: Input<NoFields>) -> Result<HttpResponse> {
    in_own_task(clear(visitor.database, id, Clearing::All)).await
}

/// The work goes on even if the client leaves.
async fn in_own_task(work: impl Future<Output = Result<()>> + 'static) -> Result<HttpResponse> {
    tokio::task::spawn_local(work).await.map_err(Problem::internal)??;
    Ok(HttpResponse::NoContent().finish())
}

pub(crate) async fn clear(database: Database, id: PlayerId, what: Clearing) -> Result<()> {
    let marked = id.clone();
    database.write("begin_clearing", async move |tx| mark(tx, &marked, what).await).await?;
    finish(&database, id, what).await
}

pub(super) async fn finish_interrupted(database: &Database) -> Result<()> {
    let marked =
        database.read("clearing", async |tx| tx.all("SELECT * FROM players WHERE clearing <> ''", params![]).await);
    for Player { id, clearing, .. } in marked.await? {
        finish(database, id, clearing).await?;
    }
    Ok(())
}

async fn mark(tx: &dyn Transaction, id: &PlayerId, what: Clearing) -> Result<()> {
    let player = Player::lock(tx, id).await?;
    let run = |statement: &str| tx.execute(statement, params![id]);
    run("DELETE FROM records WHERE player_id = $1")?;
    run("DELETE FROM standings WHERE player_id = $1")?;
    run("DELETE FROM ratings WHERE player_id = $1 AND kind = 'solo'")?;
    if what == Clearing::Games {
        return run("UPDATE players SET clearing = 'games' WHERE id = $1");
    }
    run("UPDATE players SET clearing = 'all' WHERE id = $1")?;
    run("DELETE FROM tokens WHERE player_id = $1")?;
    run("DELETE FROM codes WHERE player_id = $1")?;
    Player { name: String::new(), listed: false, ..player }.save(tx)
}

async fn finish(database: &Database, id: PlayerId, what: Clearing) -> Result<()> {
    loop {
        let id = id.clone();
        if !database.write("clear", async move |tx| step(tx, &id).await).await? {
            break;
        }
        database.checkpoint().await;
    }
    if what == Clearing::All {
        database.scrub().await;
    }
    Ok(())
}

/// Returns whether there may be more to do.
async fn step(tx: &dyn Transaction, id: &PlayerId) -> Result<bool> {
    // Two players who are erased at once may share matches and tallies, so all steps take turns.
    tx.lock_name("clearing")?;
    let what = match tx.column("SELECT clearing FROM players WHERE id = $1", params![id]).await?.pop() {
        None | Some(Clearing::Nothing) => return Ok(false),
        Some(what) => what,
    };
    if what == Clearing::All && matches::forget_some(tx, id).await? {
        return Ok(true);
    }
    for (table, key) in LONG_TABLES {
        let some = format!("SELECT {key} FROM {table} WHERE player_id = $1 ORDER BY {key} LIMIT {STEP}");
        let delete = format!("DELETE FROM {table} WHERE ({key}) IN ({some}) RETURNING player_id");
        if tx.rows(&delete, params![id]).await?.len() == STEP {
            return Ok(true);
        }
    }
    let last = match what {
        Clearing::All => "DELETE FROM players WHERE id = $1",
        // An erasure may just have taken over from this reset.
        _ => "UPDATE players SET clearing = '' WHERE id = $1 AND clearing = 'games'",
    };
    tx.execute(last, params![id]).map(|()| false)
}
