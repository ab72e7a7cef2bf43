-- For a game against a strength: the seed of all its moves.
ALTER TABLE games ADD COLUMN seed INTEGER;
