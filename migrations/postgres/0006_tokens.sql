CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    player_id TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE
);

CREATE INDEX tokens_by_player ON tokens (player_id);

INSERT INTO tokens (hash, player_id) SELECT token_hash, id FROM players WHERE token_hash IS NOT NULL;

ALTER TABLE players DROP COLUMN token_hash;
