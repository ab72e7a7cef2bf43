//! Moving an SQLite database's contents into PostgreSQL.

use std::collections::HashMap;
use std::path::Path;
use std::pin::pin;

use anyhow::{Result, anyhow, bail};
use rusqlite::Connection;
use tokio_postgres::Client;
use tokio_postgres::binary_copy::BinaryCopyInWriter;

use super::session::{Parameter, explain};
use super::{PostgresUrl, connect_and_migrate};
use crate::server::database::sqlite;

/// Copies everything or nothing. Returns the number of rows of each table.
pub(crate) async fn import(source: &Path, target: &PostgresUrl) -> Result<HashMap<String, u64>> {
    let mut source = sqlite::open_for_import(source)?;
    let (_, client) = connect_and_migrate(target).await?;
    copy_all(&*source.transaction()?, &client).await.map_err(|error| anyhow!(explain(&*error)))
}

async fn copy_all(source: &Connection, target: &Client) -> Result<HashMap<String, u64>> {
    target.batch_execute("BEGIN; LOCK TABLE events").await?;
    // Two histories under one id cannot be merged without guessing.
    let ids: Vec<String> =
        source.prepare("SELECT id FROM players")?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    if let Some(row) = target.query_opt("SELECT id FROM players WHERE id = ANY($1) LIMIT 1", &[&ids]).await? {
        bail!("player {} is there already", row.try_get::<_, &str>(0)?);
    }

    // The events go after the target's own, and the deadlines are adjusted to its downtime. These changes to the source
    // are rolled back.
    let uptime: i64 = target.query_one("SELECT beat_at - total FROM downtime", &[]).await?.try_get(0)?;
    let latest: i64 = target.query_one("SELECT max(number) FROM events", &[]).await?.try_get(0)?;
    source.execute_batch(&format!(
        "DELETE FROM events WHERE number = 1; UPDATE events SET number = -number; \
         UPDATE events SET number = {latest} - 1 - number; \
         UPDATE matches SET due = due + {uptime} - (SELECT beat_at - total FROM downtime); DELETE FROM downtime"
    ))?;

    let mut copied = HashMap::new();
    for table in sqlite::tables(source)? {
        let rows = copy_table(source, target, &table).await?;
        target.batch_execute(&format!("ANALYZE {table}")).await?;
        copied.insert(table, rows);
    }
    target.batch_execute("COMMIT").await?;
    Ok(copied)
}

/// Columns are matched by name. If PostgreSQL lacks one, the import fails rather than leave it behind.
async fn copy_table(source: &Connection, target: &Client, table: &str) -> Result<u64> {
    let mut select = source.prepare(&format!("SELECT * FROM {table}"))?;
    let columns = select.column_names().collect::<Vec<_>>().join(", ");
    let described = target.prepare(&format!("SELECT {columns} FROM {table}")).await?;
    let types: Vec<_> = described.columns().iter().map(|column| column.type_().clone()).collect();
    let sink = target.copy_in(&format!("COPY {table} ({columns}) FROM STDIN BINARY")).await?;
    let mut writer = pin!(BinaryCopyInWriter::new(sink, &types));
    for row in select.query_map([], sqlite::read_row)? {
        writer.as_mut().write_raw(row?.into_values().map(Parameter)).await?;
    }
    Ok(writer.finish().await?)
}
