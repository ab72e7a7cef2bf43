CREATE TABLE codes (
    player_id TEXT COLLATE "C" PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    hash TEXT COLLATE "C" NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE UNIQUE INDEX codes_by_hash ON codes (hash);
