-- Set on a token that has replaced itself. It can only repeat that request, until a working token is next used.
ALTER TABLE tokens ADD COLUMN is_replaced INTEGER NOT NULL DEFAULT 0;
