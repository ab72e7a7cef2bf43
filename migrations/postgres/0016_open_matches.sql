ALTER TABLE matches ADD COLUMN pool TEXT COLLATE "C";
CREATE INDEX matches_open ON matches (pool, created_at) WHERE pool IS NOT NULL AND state = 'waiting';

CREATE TABLE match_requests (
    request_key TEXT COLLATE "C" PRIMARY KEY,
    request_hash TEXT COLLATE "C" NOT NULL,
    match_id TEXT COLLATE "C" NOT NULL REFERENCES matches
);

CREATE INDEX match_requests_by_match ON match_requests (match_id);

INSERT INTO match_requests SELECT request_key, request_hash, id FROM matches WHERE request_key IS NOT NULL;
DROP INDEX matches_by_request;
ALTER TABLE matches DROP COLUMN request_key;
ALTER TABLE matches DROP COLUMN request_hash;
