//! The commands that copy records.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;

use super::say;
use crate::server::database::{self, Location};

#[derive(Debug, Args)]
pub(super) struct DatabaseFlag {
    /// Where records are kept: an SQLite file, a postgres:// URL, or none
    #[arg(long, env = "FOURINAROW_DATABASE", default_value = "fourinarow.db", hide_env_values = true)]
    database: String,
}

impl DatabaseFlag {
    /// Read here and not by clap, whose error would repeat a password.
    pub(super) fn location(&self) -> Result<Location> {
        self.database.parse().map_err(|why| anyhow!("--database cannot be used: {why}"))
    }
}

#[derive(Debug, Args)]
pub(super) struct Backup {
    /// The file to write, which must not exist yet
    copy: PathBuf,

    #[command(flatten)]
    database: DatabaseFlag,
}

impl Backup {
    pub(super) fn run(self) -> Result<()> {
        let Location::Sqlite(path) = self.database.location()? else {
            bail!("backup copies an SQLite file, named by --database; for PostgreSQL, use pg_dump");
        };
        database::backup(&path, &self.copy).with_context(|| format!("cannot back up {}", path.display()))?;
        Ok(say!("Copied {} to {}", path.display(), self.copy.display())?)
    }
}

#[derive(Debug, Args)]
pub(super) struct Import {
    /// The SQLite file to read; --database is the postgres:// URL to write to
    file: PathBuf,

    #[command(flatten)]
    database: DatabaseFlag,
}

impl Import {
    pub(super) fn run(self) -> Result<()> {
        let Location::Postgres(url) = self.database.location()? else {
            bail!("import writes to PostgreSQL: give its postgres:// URL as --database");
        };
        let failure = || format!("nothing was imported from {} into {url}", self.file.display());
        let rows = actix_web::rt::System::new().block_on(database::import(&self.file, &url)).with_context(failure)?;
        Ok(say!("Imported {} players and {} games into {url}", rows["players"], rows["games"])?)
    }
}
