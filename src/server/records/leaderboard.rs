//! The leaderboards of verified wins. The same moves, or their mirror image, count once.

use std::collections::{BTreeMap, BTreeSet};

use actix_web::web::Json;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Difficulty, StoredGame};
use crate::api::{Result, request};
use crate::engine::analysis::{Level, Strength};
use crate::engine::rules::Size;
use crate::server::database::{Transaction, insert, params};
use crate::server::http::Input;
use crate::server::players::{
    Clearing, GroupId, PageLength, Player, PlayerId, Ranking, Visitor, group_key, overall_and, page_length,
};

/// Up to this many players with a prefix are sorted. With more, it is quicker to look for them among the best.
const FEW: i64 = 1000;

const ADD_WINS: &str =
    "ON CONFLICT (player_id, group_id, size, difficulty) DO UPDATE SET wins = standings.wins + excluded.wins";

/// Counts a game that has just been inserted, unless the player has won in the same way before.
pub(super) fn count(tx: &dyn Transaction, player: &Player, game: &StoredGame) -> Result<()> {
    let StoredGame { id, size, difficulty, moves, .. } = game;
    let statement = format!(
        "INSERT INTO standings (player_id, group_id, size, difficulty, wins, visibility) SELECT $1, $2, $3, $4, 1, $5 \
         WHERE NOT EXISTS (SELECT id FROM games WHERE player_id = $1 AND moves IN ($6, $7) AND size = $3 \
         AND difficulty = $4 AND verified = 1 AND id <> $8 AND ($2 = '' OR group_id = $2)) {ADD_WINS}"
    );
    overall_and(game.group.as_ref()).filter(|_| game.verified).try_for_each(|group| {
        let twin = mirrored(moves, size);
        tx.execute(
            &statement,
            params![&player.id, group, &**size, &**difficulty, player.visibility(), &**moves, twin, id],
        )
    })
}

/// Works out a player's standings from their games, if they have none.
pub(super) async fn recount(tx: &dyn Transaction, player: &Player) -> Result<()> {
    #[derive(Deserialize)]
    struct Win {
        size: String,
        difficulty: String,
        moves: String,
        group_id: Option<GroupId>,
    }
    let select = "SELECT size, difficulty, moves, group_id FROM games WHERE player_id = $1 AND verified = 1 \
                  AND NOT EXISTS (SELECT wins FROM standings WHERE player_id = $1)";
    let wins: Vec<Win> = tx.all(select, params![&player.id]).await?;
    let mut boards = BTreeMap::<_, BTreeSet<_>>::new();
    for win in wins.iter().filter(|_| player.clearing == Clearing::Nothing) {
        for group in overall_and(win.group_id.as_ref()) {
            let either_way = mirrored(&win.moves, &win.size).min(win.moves.clone());
            boards.entry((group, &*win.size, &*win.difficulty)).or_default().insert(either_way);
        }
    }
    boards.into_iter().try_for_each(|((group, size, difficulty), wins)| {
        insert!(
            tx,
            standings {
                player_id: &player.id,
                group_id: group,
                size: size,
                difficulty: difficulty,
                wins: wins.len(),
                visibility: player.visibility()
            }
        )
    })
}

/// The moves with left and right exchanged. A stored size begins with its number of columns.
pub(super) fn mirrored(moves: &str, size: &str) -> String {
    let columns = size.chars().next().and_then(|digit| digit.to_digit(10));
    let mirror = |column: char| char::from_digit((columns? + 1).checked_sub(column.to_digit(10)?)?, 10);
    moves.chars().map(|column| mirror(column).unwrap_or(column)).collect()
}

pub(crate) struct Leaderboard {
    pub(crate) group: Option<GroupId>,
    pub(crate) size: Size,
    pub(crate) difficulty: Difficulty,
    pub(crate) id_prefix: Option<PlayerId>,
}

impl Leaderboard {
    pub(crate) async fn ranking(&self, tx: &dyn Transaction, is_for_operator: bool) -> Result<Ranking> {
        let prefix = self.id_prefix.as_ref().map_or("", |prefix| &prefix.0);
        let parameters =
            params![group_key(self.group.as_ref()), self.size.to_string(), self.difficulty.to_string(), prefix];
        // Comparing `$4` with itself lets every statement take the same parameters.
        let rows = "group_id = $1 AND size = $2 AND difficulty = $3 AND $4 = $4";
        // No character of an id sorts after a tilde.
        let in_range = "AND player_id >= $4 AND player_id < $4 || '~'";
        let count = format!(
            "SELECT count(*) FROM (SELECT wins FROM standings WHERE {rows} AND visibility > 0 {in_range} LIMIT {FEW}) AS some_rows"
        );
        // Adding 0 to the score, or wrapping the id in a function, stops the database from choosing the slow index.
        let (score, competing) = match prefix {
            "" => ("wins", ""),
            _ if tx.value::<i64>(&count, parameters.clone()).await? < FEW => ("wins + 0", in_range),
            _ => ("wins", "AND substr(player_id, 1, length($4)) = $4"),
        };
        Ok(Ranking { table: "standings", score, columns: "wins", rows, competing, parameters, is_for_operator })
    }
}

request! {
    /// Which leaderboard.
    LeaderboardRequest {
        /// If absent, `hard`.
        difficulty: Option<Difficulty>,
        /// In place of `difficulty`.
        strength: Option<Strength>,
        /// If absent, `7x6`.
        size: Option<Size>,
        /// How many entries. If absent, 20.
        limit: Option<PageLength>,
        /// With the operator's key: only the players whose id begins with this, such as `discord:`.
        id_prefix: Option<PlayerId>,
        /// With the operator's key: only the games that were stored with this group.
        group: Option<GroupId>,
        /// With this player's token or the key: the id of a player, whose own entry is added as `you`.
        player: Option<PlayerId>,
    }
}

/// The players with the most verified wins against one level on one size.
#[derive(Serialize, ToSchema)]
pub(super) struct LeaderboardReply {
    /// A level, or a strength as `strength-37`.
    difficulty: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    strength: Option<u8>,
    size: String,
    entries: Vec<LeaderboardEntry>,
    /// The entry of `player`, however far down it is and whether or not they are listed. Absent if they have no wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    you: Option<LeaderboardEntry>,
}

/// A place on a leaderboard.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct LeaderboardEntry {
    /// From 1. Players with equal wins share a rank.
    rank: usize,
    /// Plain text that a player chose: escape it before putting it in HTML.
    name: String,
    /// Verified wins. The same moves, or their mirror image, count once.
    wins: i64,
    /// Only with the operator's key.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
}

/// Read a leaderboard
///
/// The listed players with the most verified wins against one level. With the operator's key, entries carry `id`, and
/// those who have played only in groups are included.
#[utoipa::path(get, path = "/v1/leaderboard", tag = "records", security((), ("bearer" = [])),
    responses((status = 200, description = "The leaderboard", body = LeaderboardReply)))]
pub(super) async fn get_leaderboard(
    visitor: Visitor,
    Input(request): Input<LeaderboardRequest>,
) -> Result<Json<LeaderboardReply>> {
    let LeaderboardRequest { difficulty, strength, size, limit, id_prefix, group, player } = request;
    let difficulty = Difficulty::from_fields(difficulty, strength)?.unwrap_or(Difficulty::Level(Level::Hard));
    visitor.require_key_for("`id_prefix`", id_prefix.is_some())?;
    visitor.require_key_for("`group`", group.is_some())?;
    let player = player.map(|player| visitor.acting_for(Some(player))).transpose()?;
    let board = Leaderboard { group, size: size.unwrap_or_default(), difficulty, id_prefix };
    let is_operator = visitor.is_operator();
    let reply = visitor.database.read("leaders", async move |tx| {
        let ranking = board.ranking(tx, is_operator).await?;
        Ok(LeaderboardReply {
            difficulty: difficulty.to_string(),
            strength: difficulty.strength(),
            size: board.size.to_string(),
            entries: ranking.top(tx, page_length(limit)).await?,
            you: ranking.own(tx, player.as_ref()).await?,
        })
    });
    reply.await.map(Json)
}
