-- A match says nothing of who plays it, so it can outlive an erased player.
CREATE TABLE matches (
    id TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    size TEXT NOT NULL,
    moves TEXT NOT NULL,
    state TEXT NOT NULL,
    -- When the clock ends it, unless it is finished.
    due INTEGER,
    ending TEXT,
    winner TEXT,
    seconds_per_move INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    group_id TEXT,
    created_at INTEGER NOT NULL,
    rematch_id TEXT,
    -- SHA-256 hashes in hexadecimal, parted by spaces.
    invites TEXT NOT NULL,
    -- Hashes of the Idempotency-Key with whose it is, and of what was asked for under it.
    request_key TEXT,
    request_hash TEXT,
    -- Rises across all matches in the order of commits, so that a replica can ask what has changed.
    change_number INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX matches_by_change ON matches (change_number);
CREATE INDEX matches_by_due ON matches (due) WHERE due IS NOT NULL;
CREATE UNIQUE INDEX matches_by_request ON matches (request_key) WHERE request_key IS NOT NULL;

-- A free seat has no row, and an erased player's has no player.
CREATE TABLE seats (
    match_id TEXT NOT NULL REFERENCES matches,
    side TEXT NOT NULL,
    player_id TEXT REFERENCES players,
    -- The player's serial number on sitting down. With the next two it makes each page of matches one run of an index.
    serial INTEGER NOT NULL,
    opponent_id TEXT,
    state TEXT NOT NULL,
    PRIMARY KEY (match_id, side)
) STRICT, WITHOUT ROWID;

CREATE INDEX seats_by_player ON seats (player_id, state, serial);
CREATE INDEX seats_by_opponent ON seats (player_id, opponent_id, state, serial);

-- This and `ratings` change in the transaction that ends a match.
CREATE TABLE tallies (
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    -- Empty for all opponents together.
    opponent_id TEXT NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    PRIMARY KEY (player_id, opponent_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE ratings (
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    -- Empty for the rating over all rated matches.
    group_id TEXT NOT NULL,
    -- Glicko-2's three numbers, in millionths.
    rating INTEGER NOT NULL,
    deviation INTEGER NOT NULL,
    volatility INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    listed INTEGER NOT NULL,
    PRIMARY KEY (player_id, group_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX ratings_by_rating ON ratings (group_id, rating DESC, player_id) WHERE listed = 1;
