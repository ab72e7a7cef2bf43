-- For a match that anyone may join: its size, clock and terms. Only matches of one pool are paired.
ALTER TABLE matches ADD COLUMN pool TEXT;
CREATE INDEX matches_open ON matches (pool, created_at) WHERE pool IS NOT NULL AND state = 'waiting';

-- Two players' requests can lead to one open match, so the Idempotency-Keys get a table of their own.
CREATE TABLE match_requests (
    -- Hashes of the Idempotency-Key with whose it is, and of what was asked for under it.
    request_key TEXT PRIMARY KEY,
    request_hash TEXT NOT NULL,
    match_id TEXT NOT NULL REFERENCES matches
) STRICT, WITHOUT ROWID;

CREATE INDEX match_requests_by_match ON match_requests (match_id);

INSERT INTO match_requests SELECT request_key, request_hash, id FROM matches WHERE request_key IS NOT NULL;
DROP INDEX matches_by_request;
ALTER TABLE matches DROP COLUMN request_key;
ALTER TABLE matches DROP COLUMN request_hash;
