//! The connections that read.

use std::path::{Path, PathBuf};

use r2d2::{ManageConnection, Pool};
use rusqlite::Connection;

use super::file;
use crate::server::store::sql::Sql;
use crate::server::store::{Result, StoreError};

/// Reads take microseconds, so a few connections serve any number of callers.
const READERS: u32 = 4;

pub(super) struct Readers(Pool<Opener>);

impl Readers {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let pool = Pool::builder().max_size(READERS).connection_timeout(file::BUSY_TIMEOUT);
        // A connection to a file does not go stale.
        let pool = pool.test_on_check_out(false).idle_timeout(None).max_lifetime(None);
        pool.build(Opener(path.into())).map(Self).map_err(unavailable)
    }

    pub(super) fn read<T>(&self, work: impl FnOnce(&mut dyn Sql) -> Result<T>) -> Result<T> {
        work(&mut &*self.0.get().map_err(unavailable)?)
    }
}

struct Opener(PathBuf);

impl ManageConnection for Opener {
    type Connection = Connection;
    type Error = StoreError;

    fn connect(&self) -> Result<Connection> {
        file::connect(&self.0)
    }

    fn is_valid(&self, _: &mut Connection) -> Result<()> {
        Ok(())
    }

    fn has_broken(&self, connection: &mut Connection) -> bool {
        !connection.is_autocommit()
    }
}

fn unavailable(error: r2d2::Error) -> StoreError {
    StoreError::Unavailable(error.to_string())
}
