CREATE TABLE streaks (
    player_id TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    size TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    ends_at BIGINT NOT NULL,
    ends_serial BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    PRIMARY KEY (player_id, size, difficulty, ends_at, ends_serial)
);

INSERT INTO streaks
SELECT player_id, size, difficulty,
    coalesce(max(CASE WHEN outcome <> 'win' THEN played_at END), 9223372036854775807),
    coalesce(max(CASE WHEN outcome <> 'win' THEN serial END), 0),
    count(CASE WHEN outcome = 'win' THEN 1 END)
FROM (
    SELECT player_id, size, difficulty, outcome, played_at, serial,
        count(CASE WHEN outcome <> 'win' THEN 1 END)
            OVER (PARTITION BY player_id, size, difficulty ORDER BY played_at DESC, serial DESC) AS streak
    FROM games
) AS numbered
GROUP BY player_id, size, difficulty, streak;

CREATE INDEX streaks_by_length ON streaks (player_id, size, difficulty, wins) WHERE wins > 0;
CREATE INDEX games_won ON games (player_id, size, difficulty, played_at, serial) WHERE outcome = 'win';

DROP TABLE timeline_nodes;
ALTER TABLE records DROP COLUMN timeline;
ALTER TABLE records DROP COLUMN current_streak;
ALTER TABLE records DROP COLUMN best_streak;

CREATE TABLE recounts (
    player_id TEXT COLLATE "C" PRIMARY KEY REFERENCES players ON DELETE CASCADE
);

INSERT INTO recounts SELECT player_id FROM games WHERE verified = 1 EXCEPT SELECT player_id FROM standings;
