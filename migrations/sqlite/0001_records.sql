-- Times are microseconds since 1970 UTC. Flags are 0 or 1.

CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    listed INTEGER NOT NULL,
    -- SHA-256, in hexadecimal.
    token_hash TEXT UNIQUE,
    -- Numbers the player's games as they arrive, to order those played at the same moment.
    last_serial INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE games (
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    id TEXT NOT NULL,
    size TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    side TEXT NOT NULL,
    moves TEXT NOT NULL,
    resigned INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    verified INTEGER NOT NULL,
    unverified_ply INTEGER,
    unverified_reason TEXT,
    engine_version TEXT NOT NULL,
    played_at INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    PRIMARY KEY (player_id, id)
) STRICT, WITHOUT ROWID;

CREATE INDEX games_by_time ON games (player_id, played_at, serial);
CREATE INDEX games_verified ON games (player_id, moves) WHERE verified = 1;

-- Follows from `games`, and changes with it in one transaction.
CREATE TABLE records (
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    size TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    current_streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    last_played_at INTEGER NOT NULL,
    -- Verified wins, the same moves counted once.
    ranked_wins INTEGER NOT NULL,
    -- The player's, repeated here so that the leaderboard is one index.
    listed INTEGER NOT NULL,
    PRIMARY KEY (player_id, size, difficulty)
) STRICT, WITHOUT ROWID;

CREATE INDEX records_ranked ON records (size, difficulty, ranked_wins DESC, player_id)
    WHERE listed = 1 AND ranked_wins > 0;
