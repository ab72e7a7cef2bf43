//! Bringing a database of an earlier release up to date.

use super::sql::Sql;
use super::{Result, StoreError, recount};

pub(super) struct Migration {
    pub(super) sqlite: &'static str,
    pub(super) postgres: &'static str,
}

macro_rules! migrations {
    ($($name:literal),*) => {
        &[$(Migration {
            sqlite: include_str!(concat!("../../../migrations/sqlite/", $name, ".sql")),
            postgres: include_str!(concat!("../../../migrations/postgres/", $name, ".sql")),
        }),*]
    };
}

const MIGRATIONS: &[Migration] = migrations![
    "0001_records",
    "0002_first_side",
    "0003_timelines",
    "0004_standings",
    "0005_clearing",
    "0006_tokens",
    "0007_groups",
    "0008_seeds",
    "0009_matches"
];

pub(super) const VERSION: usize = MIGRATIONS.len();

/// The last version that changed what is derived from the games.
const DERIVED_SINCE: i64 = 4;

/// The migrations that a database at `version` has yet to run.
pub(super) fn pending(version: i64) -> Result<&'static [Migration]> {
    let pending = usize::try_from(version).ok().and_then(|version| MIGRATIONS.get(version..));
    pending.ok_or(StoreError::Newer { found: version, known: VERSION })
}

/// Does what SQL cannot. It runs after all the migrations, on today's schema, so it can share today's code.
pub(super) fn finish(sql: &mut dyn Sql, from_version: i64) -> Result<()> {
    if from_version < DERIVED_SINCE { recount::everyone(sql) } else { Ok(()) }
}
