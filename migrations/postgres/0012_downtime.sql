CREATE TABLE downtime (
    beat_at BIGINT NOT NULL,
    total BIGINT NOT NULL
);

INSERT INTO downtime
SELECT coalesce(max(CASE WHEN state = 'playing' THEN due - seconds_per_move * 1000000 ELSE created_at END), 0), 0
FROM matches;
