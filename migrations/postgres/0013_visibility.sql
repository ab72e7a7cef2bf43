ALTER TABLE players ADD COLUMN is_public BIGINT NOT NULL DEFAULT 0;

UPDATE players SET is_public = 1 WHERE id IN (
    SELECT player_id FROM games WHERE group_id IS NULL
    UNION SELECT player_id FROM seats JOIN matches ON matches.id = match_id WHERE group_id IS NULL
);

DROP INDEX standings_by_wins;
DROP INDEX standings_by_player;
DROP INDEX ratings_by_rating;

ALTER TABLE standings RENAME COLUMN listed TO visibility;
ALTER TABLE ratings RENAME COLUMN listed TO visibility;
UPDATE standings SET visibility = 2 WHERE visibility = 1 AND player_id IN (SELECT id FROM players WHERE is_public = 1);
UPDATE ratings SET visibility = 2 WHERE visibility = 1 AND player_id IN (SELECT id FROM players WHERE is_public = 1);

CREATE INDEX standings_by_wins ON standings (group_id, size, difficulty, wins DESC, player_id) WHERE visibility > 0;
CREATE INDEX standings_in_public ON standings (group_id, size, difficulty, wins DESC, player_id) WHERE visibility = 2;
CREATE INDEX standings_by_player ON standings (group_id, size, difficulty, player_id) WHERE visibility > 0;
CREATE INDEX ratings_by_rating ON ratings (group_id, rating DESC, player_id) WHERE visibility > 0;
CREATE INDEX ratings_in_public ON ratings (group_id, rating DESC, player_id) WHERE visibility = 2;
