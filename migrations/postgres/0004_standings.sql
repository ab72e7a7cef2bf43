DROP INDEX records_ranked;
ALTER TABLE records DROP COLUMN ranked_wins;
ALTER TABLE records DROP COLUMN listed;

CREATE TABLE standings (
    player_id TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    group_id TEXT COLLATE "C" NOT NULL,
    size TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    wins BIGINT NOT NULL,
    listed BIGINT NOT NULL,
    PRIMARY KEY (player_id, group_id, size, difficulty)
);

CREATE INDEX standings_by_wins ON standings (group_id, size, difficulty, wins DESC, player_id) WHERE listed = 1;
CREATE INDEX standings_by_player ON standings (group_id, size, difficulty, player_id) WHERE listed = 1;
