//! What is stored about a player beside their games and matches, which are read in pages.

use super::{GroupId, Leaderboard, Player, PlayerId, Rated, Result, Store, matches, players, standings, tokens};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Dossier {
    pub(crate) player: Player,
    /// How many work.
    pub(crate) tokens: i64,
    pub(crate) standings: Vec<(Leaderboard, i64)>,
    pub(crate) ratings: Vec<(Option<GroupId>, Rated)>,
}

impl Store {
    pub(crate) fn dossier(&self, id: &PlayerId) -> Result<Option<Dossier>> {
        self.0.read(|sql| {
            let Some(player) = players::player(sql, id)? else { return Ok(None) };
            Ok(Some(Dossier {
                player,
                tokens: tokens::count(sql, id)?,
                standings: standings::of(sql, id)?,
                ratings: matches::ratings_of(sql, id)?,
            }))
        })
    }
}
