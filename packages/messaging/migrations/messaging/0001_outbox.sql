-- Up Migration
CREATE TABLE outbox (
  position bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  topic text NOT NULL,
  key text NOT NULL,
  value text NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000, toast_tuple_target = 8160);

-- These rows live for moments, so compressing them is wasted work.
ALTER TABLE outbox ALTER value SET STORAGE EXTERNAL;

CREATE FUNCTION wake_outbox_relay() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_notify(TG_TABLE_SCHEMA, 'outbox');
  RETURN NULL;
END
$$;

CREATE TRIGGER wake_relay AFTER INSERT ON outbox FOR EACH STATEMENT EXECUTE FUNCTION wake_outbox_relay();

CREATE TABLE dead_letters (
  id text COLLATE "C" PRIMARY KEY,
  topic text NOT NULL,
  -- Bytes, since a malformed message may hold NUL.
  value bytea NOT NULL,
  reason text NOT NULL,
  created_at timestamptz NOT NULL
);
