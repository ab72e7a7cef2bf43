//! The steps that bring the database of an earlier release up to date. Never edit one that has been released.

use anyhow::{Context, Result};

pub(super) struct Migration {
    pub(super) sqlite: &'static str,
    pub(super) postgres: &'static str,
}

macro_rules! migrations {
    ($($name:literal,)*) => {
        &[$(Migration {
            sqlite: include_str!(concat!("../../../migrations/sqlite/", $name, ".sql")),
            postgres: include_str!(concat!("../../../migrations/postgres/", $name, ".sql")),
        }),*]
    };
}

const MIGRATIONS: &[Migration] = migrations! {
    "0001_records",
    "0002_first_side",
    "0003_timelines",
    "0004_standings",
    "0005_clearing",
    "0006_tokens",
    "0007_groups",
    "0008_seeds",
    "0009_matches",
    "0010_streaks",
    "0011_events",
    "0012_downtime",
    "0013_visibility",
    "0014_replaced_tokens",
    "0015_offers",
    "0016_open_matches",
    "0017_solo_ratings",
    "0018_engine_seats",
    "0019_codes",
    "0020_bans",
};

pub(super) const VERSION: usize = MIGRATIONS.len();

/// The migrations that a database at `version` has yet to run.
pub(super) fn pending(version: i64) -> Result<&'static [Migration]> {
    usize::try_from(version).ok().and_then(|version| MIGRATIONS.get(version..)).with_context(|| {
        format!("it has schema version {version}, from a newer fourinarow; this one knows versions up to {VERSION}")
    })
}
