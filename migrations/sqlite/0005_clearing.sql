-- `games` while a reset, and `all` while an erasure, is deleting the player's rows a few at a time. Otherwise empty.
ALTER TABLE players ADD COLUMN clearing TEXT NOT NULL DEFAULT '';

CREATE INDEX players_clearing ON players (id) WHERE clearing <> '';
