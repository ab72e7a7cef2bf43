-- A player has a token for each device.
CREATE TABLE tokens (
    -- SHA-256, in hexadecimal.
    hash TEXT PRIMARY KEY,
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE INDEX tokens_by_player ON tokens (player_id);

INSERT INTO tokens (hash, player_id) SELECT token_hash, id FROM players WHERE token_hash IS NOT NULL;

-- SQLite cannot drop a unique column, so the table is made anew. Foreign keys are off while migrations run.
CREATE TABLE new_players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    listed INTEGER NOT NULL,
    last_serial INTEGER NOT NULL,
    clearing TEXT NOT NULL DEFAULT ''
) STRICT, WITHOUT ROWID;

INSERT INTO new_players SELECT id, name, listed, last_serial, clearing FROM players;
DROP TABLE players;
ALTER TABLE new_players RENAME TO players;
CREATE INDEX players_clearing ON players (id) WHERE clearing <> '';
