CREATE TABLE events (
    -- Transactions can commit in another order than they arrived in, so `number` is null until after the commit.
    arrival BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    number BIGINT,
    type TEXT NOT NULL,
    at BIGINT NOT NULL,
    match_id TEXT COLLATE "C" NOT NULL,
    version BIGINT NOT NULL,
    plies BIGINT NOT NULL,
    due BIGINT,
    free_side TEXT,
    red_id TEXT COLLATE "C",
    blue_id TEXT COLLATE "C",
    group_id TEXT COLLATE "C"
);

CREATE UNIQUE INDEX events_by_number ON events (number) WHERE number IS NOT NULL;
CREATE INDEX events_unnumbered ON events (arrival) WHERE number IS NULL;
CREATE INDEX events_of_red ON events (red_id, number) WHERE red_id IS NOT NULL;
CREATE INDEX events_of_blue ON events (blue_id, number) WHERE blue_id IS NOT NULL;
CREATE INDEX events_of_group ON events (group_id, number) WHERE group_id IS NOT NULL;

INSERT INTO events (number, type, at, match_id, version, plies) VALUES (1, 'changed', 0, '', 0, 0);

ALTER TABLE matches DROP COLUMN change_number;
