ALTER TABLE games ADD COLUMN group_id TEXT COLLATE "C";

DROP INDEX games_verified;
CREATE INDEX games_verified ON games (player_id, moves, size, difficulty, group_id) WHERE verified = 1;
