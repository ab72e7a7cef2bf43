-- One row, which measures the time during which no server could take a move. From here on, `matches.due` is stored with
-- that time taken off.
CREATE TABLE downtime (
    -- When a server last showed that it could write.
    beat_at INTEGER NOT NULL,
    -- The downtime up to then, in microseconds.
    total INTEGER NOT NULL
) STRICT;

-- The latest move is the last moment at which the earlier release is known to have been running.
INSERT INTO downtime
SELECT coalesce(max(CASE WHEN state = 'playing' THEN due - seconds_per_move * 1000000 ELSE created_at END), 0), 0
FROM matches;
