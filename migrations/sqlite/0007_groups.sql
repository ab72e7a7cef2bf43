-- The group, such as a chat server, on whose leaderboard the game counts too.
ALTER TABLE games ADD COLUMN group_id TEXT;

DROP INDEX games_verified;
CREATE INDEX games_verified ON games (player_id, moves, size, difficulty, group_id) WHERE verified = 1;
