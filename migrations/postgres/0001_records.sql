-- The same tables as the SQLite migration of this number, which explains them. Ids sort by their bytes.

CREATE TABLE players (
    id TEXT COLLATE "C" PRIMARY KEY,
    name TEXT NOT NULL,
    listed BIGINT NOT NULL,
    token_hash TEXT UNIQUE,
    last_serial BIGINT NOT NULL
);

CREATE TABLE games (
    player_id TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    id TEXT COLLATE "C" NOT NULL,
    size TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    side TEXT NOT NULL,
    moves TEXT NOT NULL,
    resigned BIGINT NOT NULL,
    outcome TEXT NOT NULL,
    verified BIGINT NOT NULL,
    unverified_ply BIGINT,
    unverified_reason TEXT,
    engine_version TEXT NOT NULL,
    played_at BIGINT NOT NULL,
    serial BIGINT NOT NULL,
    PRIMARY KEY (player_id, id)
);

CREATE INDEX games_by_time ON games (player_id, played_at, serial);
CREATE INDEX games_verified ON games (player_id, moves) WHERE verified = 1;

CREATE TABLE records (
    player_id TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    size TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    wins BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    current_streak BIGINT NOT NULL,
    best_streak BIGINT NOT NULL,
    last_played_at BIGINT NOT NULL,
    ranked_wins BIGINT NOT NULL,
    listed BIGINT NOT NULL,
    PRIMARY KEY (player_id, size, difficulty)
);

CREATE INDEX records_ranked ON records (size, difficulty, ranked_wins DESC, player_id)
    WHERE listed = 1 AND ranked_wins > 0;
