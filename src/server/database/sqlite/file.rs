//! Recognising, opening, migrating and copying the database file.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{self, Path};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use crate::server::database::migrations;

const NOT_OURS: &str = "it is not a fourinarow database";

/// Marks a file as ours, in SQLite's header.
const APPLICATION_ID: [u8; 4] = *b"4ROW";

/// How long to wait for another process's lock.
pub(super) const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

/// The path must be absolute, so that it cannot be mistaken for one of SQLite's `file:` URIs.
pub(super) fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(128);
    // In WAL mode only FULL survives a power cut. Secure deletion overwrites what an erased player leaves behind.
    connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")?;
    // On macOS a plain flush stops at the drive's cache.
    connection.execute_batch("PRAGMA fullfsync = ON")?;
    Ok(connection)
}

pub(super) fn open_and_migrate(path: &Path) -> Result<Connection> {
    recognise(path)?;
    migrate(connect(&path::absolute(path)?)?)
}

fn migrate(mut connection: Connection) -> Result<Connection> {
    ensure!(!connection.is_readonly(rusqlite::MAIN_DB)?, "it is read-only");
    // Otherwise a migration that makes a table anew would delete all that refers to it.
    connection.pragma_update(None, "foreign_keys", false)?;
    // Another process may be migrating too, so the version is read under the write lock.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let version = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let pending = migrations::pending(version)?;
    if !pending.is_empty() {
        pending.iter().try_for_each(|migration| transaction.execute_batch(migration.sqlite))?;
        transaction.pragma_update(None, "application_id", i32::from_be_bytes(APPLICATION_ID))?;
        transaction.pragma_update(None, "user_version", migrations::VERSION as i64)?;
    }
    transaction.commit()?;
    connection.pragma_update(None, "foreign_keys", true)?;

    // Only now, so that our mark is in the file itself. The switch does not wait for a lock, so it is tried again.
    let started = Instant::now();
    while let Err(error) = connection.pragma_update(None, "journal_mode", "WAL") {
        if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy) || started.elapsed() > BUSY_TIMEOUT {
            return Err(error.into());
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    // A game touches about six scattered pages. With 16 MB of cache and of log, fewer are read, and copied back.
    connection.execute_batch("PRAGMA cache_size = -16384; PRAGMA wal_autocheckpoint = 4096")?;
    // What undoes a savepoint would otherwise spill, names and all, into a temporary file.
    connection.execute_batch("PRAGMA temp_store = MEMORY")?;
    Ok(connection)
}

fn open_existing(path: &Path) -> Result<Connection> {
    ensure!(fs::metadata(path)?.len() > 0, NOT_OURS);
    recognise(path)?;
    Ok(connect(&path::absolute(path)?)?)
}

/// The connection has the file to itself, so that no server can store a game that the import would leave behind.
pub(crate) fn open_for_import(path: &Path) -> Result<Connection> {
    let connection = open_existing(path).and_then(|connection| {
        connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")?;
        Ok(connection)
    });
    match connection {
        Err(error)
            if error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) == Some(ErrorCode::DatabaseBusy) =>
        {
            bail!("it is in use: stop the server first, or what it stores from now on would be left behind")
        }
        connection => migrate(connection?),
    }
}

/// Every table, each after those that it refers to. The list comes from the file, so that none can be forgotten.
pub(crate) fn tables(connection: &Connection) -> Result<Vec<String>> {
    let statement = "WITH RECURSIVE depths (name, depth) AS ( \
                       SELECT name, 0 FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' \
                       UNION SELECT child.name, depth + 1 \
                       FROM depths, sqlite_schema AS child, pragma_foreign_key_list(child.name) AS parent \
                       WHERE child.type = 'table' AND parent.\"table\" = depths.name AND child.name <> depths.name \
                     ) SELECT name FROM depths GROUP BY name ORDER BY max(depth), name";
    Ok(connection.prepare(statement)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

/// Copies a database, which may be in use, to a new file. The copy appears whole or not at all.
pub(crate) fn backup(database: &Path, copy: &Path) -> Result<()> {
    let connection = open_existing(database)?;
    ensure!(!copy.try_exists()?, "{} exists already", copy.display());
    let copy = path::absolute(copy)?;
    let folder = copy.parent().unwrap_or(&copy);
    // Only its owner can read a temporary file, and it is removed if anything fails.
    let partial = tempfile::Builder::new().suffix(".partial").tempfile_in(folder)?;
    let name = partial.path().to_str().context("the copy's path is not UTF-8")?;
    connection.execute("VACUUM INTO ?1", [name])?;
    partial.as_file().set_permissions(fs::metadata(database)?.permissions())?;
    partial.as_file().sync_all()?;
    partial.persist(&copy).map_err(|failure| failure.error)?;
    // The new name is safe only once its folder is flushed, which not every system allows.
    drop(File::open(folder).and_then(|folder| folder.sync_all()));
    Ok(())
}

/// Refuses another program's file, or a newer release's. It reads the header itself, because SQLite might write to it.
fn recognise(path: &Path) -> Result<()> {
    let mut header = Vec::new();
    match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        file => file?.take(72).read_to_end(&mut header)?,
    };
    match header.as_chunks::<4>() {
        ([], []) => Ok(()),
        ([.., version, _, id], []) if header.starts_with(b"SQLite format 3\0") && *id == APPLICATION_ID => {
            migrations::pending(i32::from_be_bytes(*version).into()).map(drop)
        }
        _ => bail!(NOT_OURS),
    }
}
