-- The short code with which a player signs in on a new device. A new one takes the place of the last.
CREATE TABLE codes (
    player_id TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    hash TEXT NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE UNIQUE INDEX codes_by_hash ON codes (hash);
