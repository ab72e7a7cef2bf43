ALTER TABLE records DROP COLUMN last_played_at;
ALTER TABLE records ADD COLUMN timeline TEXT NOT NULL DEFAULT '[]';

CREATE TABLE timeline_nodes (
    player_id TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    number BIGINT NOT NULL,
    spans TEXT NOT NULL,
    PRIMARY KEY (player_id, number)
);
