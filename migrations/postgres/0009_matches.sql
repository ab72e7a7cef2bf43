CREATE TABLE matches (
    id TEXT COLLATE "C" PRIMARY KEY,
    version BIGINT NOT NULL,
    size TEXT NOT NULL,
    moves TEXT NOT NULL,
    state TEXT NOT NULL,
    due BIGINT,
    ending TEXT,
    winner TEXT,
    seconds_per_move BIGINT NOT NULL,
    rated BIGINT NOT NULL,
    group_id TEXT COLLATE "C",
    created_at BIGINT NOT NULL,
    rematch_id TEXT COLLATE "C",
    invites TEXT NOT NULL,
    request_key TEXT,
    request_hash TEXT,
    change_number BIGINT NOT NULL
);

CREATE INDEX matches_by_change ON matches (change_number);
CREATE INDEX matches_by_due ON matches (due) WHERE due IS NOT NULL;
CREATE UNIQUE INDEX matches_by_request ON matches (request_key) WHERE request_key IS NOT NULL;

CREATE TABLE seats (
    match_id TEXT COLLATE "C" NOT NULL REFERENCES matches,
    side TEXT NOT NULL,
    player_id TEXT COLLATE "C" REFERENCES players,
    serial BIGINT NOT NULL,
    opponent_id TEXT COLLATE "C",
    state TEXT NOT NULL,
    PRIMARY KEY (match_id, side)
);

CREATE INDEX seats_by_player ON seats (player_id, state, serial);
CREATE INDEX seats_by_opponent ON seats (player_id, opponent_id, state, serial);

CREATE TABLE tallies (
    player_id TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    opponent_id TEXT COLLATE "C" NOT NULL,
    wins BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    PRIMARY KEY (player_id, opponent_id)
);

CREATE TABLE ratings (
    player_id TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    group_id TEXT COLLATE "C" NOT NULL,
    rating BIGINT NOT NULL,
    deviation BIGINT NOT NULL,
    volatility BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    listed BIGINT NOT NULL,
    PRIMARY KEY (player_id, group_id)
);

CREATE INDEX ratings_by_rating ON ratings (group_id, rating DESC, player_id) WHERE listed = 1;
