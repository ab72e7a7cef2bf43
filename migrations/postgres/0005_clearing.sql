ALTER TABLE players ADD COLUMN clearing TEXT NOT NULL DEFAULT '';

CREATE INDEX players_clearing ON players (id) WHERE clearing <> '';
