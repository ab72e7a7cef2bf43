-- Each change to a match, written in the same transaction as the change. A row holds only what the match itself will
-- not remember later.
CREATE TABLE events (
    -- The order of the feed.
    number INTEGER PRIMARY KEY,
    type TEXT NOT NULL,
    at INTEGER NOT NULL,
    match_id TEXT NOT NULL,
    version INTEGER NOT NULL,
    plies INTEGER NOT NULL,
    due INTEGER,
    free_side TEXT,
    -- Whose feeds it is in.
    red_id TEXT,
    blue_id TEXT,
    group_id TEXT
) STRICT;

CREATE INDEX events_of_red ON events (red_id, number) WHERE red_id IS NOT NULL;
CREATE INDEX events_of_blue ON events (blue_id, number) WHERE blue_id IS NOT NULL;
CREATE INDEX events_of_group ON events (group_id, number) WHERE group_id IS NOT NULL;

-- The table is never empty, so there is always a number that stands for the present.
INSERT INTO events (number, type, at, match_id, version, plies) VALUES (1, 'changed', 0, '', 0, 0);

DROP INDEX matches_by_change;
ALTER TABLE matches DROP COLUMN change_number;
