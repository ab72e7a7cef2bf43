//! Moving an SQLite database's contents into PostgreSQL.

use std::collections::HashMap;
use std::path::Path;
use std::pin::pin;

use tokio_postgres::binary_copy::BinaryCopyInWriter;

use super::{PATIENT, Postgres, PostgresUrl, Session, wait};
use crate::server::store::sql::{Sql, Value};
use crate::server::store::{Result, StoreError, sqlite};

/// How much was imported.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Imported {
    pub(crate) players: u64,
    pub(crate) games: u64,
}

/// Copies one snapshot of `source` in one transaction: everything arrives, or nothing does.
pub(crate) fn import(source: &Path, target: &PostgresUrl) -> Result<Imported> {
    let mut source = sqlite::open_existing(source, true)?;
    let snapshot = source.transaction()?;
    Postgres::open(target)?.session(PATIENT, |session| {
        session.batch("BEGIN")?;
        refuse_clashes(&snapshot, session)?;
        let mut copied = HashMap::new();
        for table in sqlite::tables(&snapshot)? {
            copied.insert(table.clone(), copy(&snapshot, session, &table)?);
            session.batch(&format!("ANALYZE {table}"))?;
        }
        session.batch("COMMIT").map(|()| Imported { players: copied["players"], games: copied["games"] })
    })
}

/// Two histories under one id cannot be merged without guessing.
fn refuse_clashes(mut source: &rusqlite::Connection, session: &mut Session) -> Result<()> {
    let ids = source.rows("SELECT id FROM players", &[])?;
    let ids: Vec<String> = ids.into_iter().map(|mut row| row.take()).collect::<Result<_>>()?;
    let clash = "SELECT id FROM players WHERE id = ANY($1) LIMIT 1";
    match wait(session.runtime, session.timeout, session.client.query_opt(clash, &[&ids]))? {
        Some(row) => Err(StoreError::Unavailable(format!("player {} is there already", row.get::<_, &str>(0)))),
        None => Ok(()),
    }
}

/// Columns are matched by name. One that PostgreSQL lacks fails the import, and is not left behind.
fn copy(source: &rusqlite::Connection, session: &Session, table: &str) -> Result<u64> {
    let Session { client, runtime, timeout } = session;
    let columns = source.prepare(&format!("SELECT * FROM {table}"))?.column_names().collect::<Vec<_>>().join(", ");
    let select = format!("SELECT {columns} FROM {table}");
    let described = wait(runtime, *timeout, client.prepare(&select))?;
    let types: Vec<_> = described.columns().iter().map(|column| column.type_().clone()).collect();
    let sink = wait(runtime, *timeout, client.copy_in(&format!("COPY {table} ({columns}) FROM STDIN BINARY")))?;
    let mut writer = pin!(BinaryCopyInWriter::new(sink, &types));
    for row in source.prepare(&select)?.query_and_then([], |row| sqlite::values(row).collect::<Result<Vec<Value>>>())? {
        wait(runtime, *timeout, writer.as_mut().write_raw(row?))?;
    }
    wait(runtime, *timeout, writer.finish())
}
