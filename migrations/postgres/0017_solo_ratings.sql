ALTER TABLE ratings RENAME TO match_ratings;
ALTER INDEX ratings_pkey RENAME TO match_ratings_pkey;
DROP INDEX ratings_by_rating;
DROP INDEX ratings_in_public;

CREATE TABLE ratings (
    player_id TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    kind TEXT COLLATE "C" NOT NULL,
    group_id TEXT COLLATE "C" NOT NULL,
    rating BIGINT NOT NULL,
    deviation BIGINT NOT NULL,
    volatility BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    visibility BIGINT NOT NULL,
    score BIGINT NOT NULL,
    period_ends BIGINT,
    PRIMARY KEY (player_id, kind, group_id)
);

INSERT INTO ratings
SELECT player_id, 'matches', group_id, rating, deviation, volatility, wins, losses, draws, visibility,
    (rating + 500000) / 1000000 + CASE WHEN deviation < 110500000 THEN 1000000 ELSE 0 END,
    604800000000 + (
        SELECT max(created_at) FROM seats JOIN matches ON id = match_id
        WHERE seats.player_id = match_ratings.player_id AND rated = 1
    )
FROM match_ratings;

DROP TABLE match_ratings;

CREATE INDEX ratings_by_score ON ratings (kind, group_id, score DESC, player_id) WHERE visibility > 0;
CREATE INDEX ratings_in_public ON ratings (kind, group_id, score DESC, player_id) WHERE visibility = 2;
CREATE INDEX ratings_by_period ON ratings (period_ends) WHERE period_ends IS NOT NULL;

CREATE INDEX games_rated ON games (player_id, played_at, serial) WHERE size = '7x6' AND unverified_reason IS NULL;
CREATE INDEX games_rated_in_group ON games (player_id, group_id, played_at, serial)
    WHERE size = '7x6' AND unverified_reason IS NULL AND group_id IS NOT NULL;

INSERT INTO recounts SELECT player_id FROM records WHERE size = '7x6' EXCEPT SELECT player_id FROM recounts;
