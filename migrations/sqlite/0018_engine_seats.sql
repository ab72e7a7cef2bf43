-- For a seat that the engine takes: its level or strength, as `games.difficulty` has it, and the seed of its moves.
ALTER TABLE seats ADD COLUMN engine TEXT;
ALTER TABLE seats ADD COLUMN seed INTEGER;
