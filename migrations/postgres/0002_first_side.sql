-- Who moved first. Until now that was always red.
ALTER TABLE games ADD COLUMN first_side TEXT NOT NULL DEFAULT 'red';
