ALTER TABLE ratings RENAME TO match_ratings;
DROP INDEX ratings_by_rating;
DROP INDEX ratings_in_public;

CREATE TABLE ratings (
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    -- 'matches' for Glicko-2 from rated matches, or 'solo' for the fit to the latest games against the engine.
    kind TEXT NOT NULL,
    -- Empty for the overall rating.
    group_id TEXT NOT NULL,
    -- These three are in millionths.
    rating INTEGER NOT NULL,
    deviation INTEGER NOT NULL,
    volatility INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    visibility INTEGER NOT NULL,
    -- The order of the ranking: the rating in whole points, plus a million unless it is provisional.
    score INTEGER NOT NULL,
    -- When the deviation next grows, unless the player has a rated match before then.
    period_ends INTEGER,
    PRIMARY KEY (player_id, kind, group_id)
) STRICT, WITHOUT ROWID;

-- A period is a week, from the player's latest rated match.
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
