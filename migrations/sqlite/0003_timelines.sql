-- A record's games in the order of play, as a tree, so that a late game costs no more than any other. `timeline` is its
-- root, and src/store/timeline.rs has the format. The program fills them in from `games` after this has run.
ALTER TABLE records DROP COLUMN last_played_at;
ALTER TABLE records ADD COLUMN timeline TEXT NOT NULL DEFAULT '[]';

CREATE TABLE timeline_nodes (
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    number INTEGER NOT NULL,
    spans TEXT NOT NULL,
    PRIMARY KEY (player_id, number)
) STRICT;
