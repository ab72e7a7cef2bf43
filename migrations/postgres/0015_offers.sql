ALTER TABLE matches ADD COLUMN awaited TEXT;
ALTER TABLE matches ADD COLUMN finished_at BIGINT;
ALTER TABLE seats ADD COLUMN rating_change BIGINT;

ALTER TABLE seats ADD COLUMN group_id TEXT COLLATE "C";
UPDATE seats SET group_id = (SELECT group_id FROM matches WHERE id = match_id)
WHERE match_id IN (SELECT id FROM matches WHERE group_id IS NOT NULL);
CREATE INDEX seats_by_group ON seats (player_id, group_id, state, serial) WHERE group_id IS NOT NULL;

INSERT INTO seats (match_id, side, player_id, serial, opponent_id, state, group_id)
SELECT offer.id, CASE taken.side WHEN 'red' THEN 'blue' ELSE 'red' END, other.player_id,
    players.last_serial + row_number() OVER (PARTITION BY other.player_id ORDER BY offer.created_at, offer.id),
    taken.player_id, 'offered', offer.group_id
FROM matches AS earlier
JOIN matches AS offer ON offer.id = earlier.rematch_id AND offer.state = 'waiting'
JOIN seats AS taken ON taken.match_id = offer.id
JOIN seats AS other ON other.match_id = earlier.id AND other.side = taken.side
JOIN players ON players.id = other.player_id;

UPDATE players SET last_serial = (SELECT max(serial) FROM seats WHERE player_id = id AND state = 'offered')
WHERE id IN (SELECT player_id FROM seats WHERE state = 'offered');
UPDATE matches SET awaited = (SELECT side FROM seats WHERE match_id = id AND seats.state = 'offered')
WHERE id IN (SELECT match_id FROM seats WHERE state = 'offered');
UPDATE seats SET opponent_id = (
    SELECT other.player_id FROM seats AS other WHERE other.match_id = seats.match_id AND other.state = 'offered'
) WHERE state = 'waiting';
