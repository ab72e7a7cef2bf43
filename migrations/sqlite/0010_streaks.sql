-- A streak is a run of wins in one record. Each loss or draw has a row, with the number of wins just before it. The
-- wins since the last one are in a row that ends at the greatest possible time.
CREATE TABLE streaks (
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    size TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    -- The `played_at` and `serial` of the game that ended it.
    ends_at INTEGER NOT NULL,
    ends_serial INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (player_id, size, difficulty, ends_at, ends_serial)
) STRICT, WITHOUT ROWID;

-- Counting the losses and draws from the latest game backwards gives all the games of one streak the same number.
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

-- The players whose places in the rankings must be worked out again from their games, which SQL alone cannot do. The
-- server empties this table when it starts. A database from before version 4 has no standings yet.
CREATE TABLE recounts (
    player_id TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

INSERT INTO recounts SELECT player_id FROM games WHERE verified = 1 EXCEPT SELECT player_id FROM standings;
