-- The leaderboards, apart from `records`. The program fills them in from `games` after this has run.
DROP INDEX records_ranked;
ALTER TABLE records DROP COLUMN ranked_wins;
ALTER TABLE records DROP COLUMN listed;

CREATE TABLE standings (
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    -- Empty for the leaderboard of all games.
    group_id TEXT NOT NULL,
    size TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    -- Verified wins. The same moves, or their mirror image, count once.
    wins INTEGER NOT NULL,
    -- The player's, repeated here so that a leaderboard is one index.
    listed INTEGER NOT NULL,
    PRIMARY KEY (player_id, group_id, size, difficulty)
) STRICT, WITHOUT ROWID;

CREATE INDEX standings_by_wins ON standings (group_id, size, difficulty, wins DESC, player_id) WHERE listed = 1;
CREATE INDEX standings_by_player ON standings (group_id, size, difficulty, player_id) WHERE listed = 1;
