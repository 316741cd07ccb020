-- Up Migration

-- One small row a run, kept for good so that a repeat of an old event starts nothing.
CREATE TABLE runs (
  number integer PRIMARY KEY,
  daily_ranked boolean NOT NULL,
  weekly_ranked boolean NOT NULL,
  announced boolean NOT NULL DEFAULT false
);

-- A subscription's open batch. At most one segment of it exists unsent; the next is built when that is delivered.
CREATE TABLE batches (
  endpoint_id integer PRIMARY KEY REFERENCES subscriptions (endpoint_id) ON DELETE CASCADE,
  event_id_stem text NOT NULL DEFAULT 'evt_' || replace(gen_random_uuid()::text, '-', ''),
  through_run integer NOT NULL,
  segments_built integer NOT NULL DEFAULT 0,
  -- Where the next segment starts. Null before the first segment and after the last.
  cursor text,
  newest_period timestamptz,
  -- Either a segment is in the queue, or the next is to be built from this instant on.
  message_id bigint UNIQUE,
  build_at timestamptz,
  CHECK ((message_id IS NULL) <> (build_at IS NULL))
);

CREATE INDEX batches_to_build ON batches (build_at) WHERE build_at IS NOT NULL;

-- These functions expect the caller to hold the endpoints' locks.

-- Opens a batch through the requested run. One that has begun is left to end first.
CREATE FUNCTION open_batches(p_endpoints integer[], p_now timestamptz) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO batches (endpoint_id, through_run, build_at)
  SELECT endpoint_id, requested_run, p_now FROM subscriptions WHERE endpoint_id = ANY (p_endpoints) AND requested_run > 0
  ON CONFLICT (endpoint_id) DO UPDATE SET through_run = excluded.through_run, build_at = p_now
  WHERE batches.segments_built = 0;
  IF cardinality(p_endpoints) > 0 THEN PERFORM pg_notify(current_schema(), 'segments'); END IF;
END $$;

-- Ends batches. Only a complete one moves its subscription's position. A run requested meanwhile opens the next.
CREATE FUNCTION close_batches(p_endpoints integer[], p_complete boolean, p_now timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  still_owed integer[];
BEGIN
  IF cardinality(p_endpoints) = 0 THEN RETURN; END IF;
  WITH closed AS (
    DELETE FROM batches WHERE endpoint_id = ANY (p_endpoints) RETURNING *
  ), moved AS (
    UPDATE subscriptions SET
      delivered_run = through_run,
      watermark = CASE WHEN mode = 'batch' THEN greatest(watermark, newest_period) END,
      snapshot_period = CASE WHEN mode = 'snapshot' THEN greatest(snapshot_period, newest_period) END
    FROM closed WHERE p_complete AND subscriptions.endpoint_id = closed.endpoint_id
  )
  SELECT array_agg(endpoint_id) INTO still_owed FROM closed JOIN subscriptions USING (endpoint_id)
  WHERE requested_run > through_run;
  PERFORM open_batches(still_owed, p_now);
END $$;

-- A batch moves on in the transaction that records its segment's end, so no crash can part the two.
CREATE FUNCTION advance_batches() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  going_on integer[];
  complete integer[];
  broken integer[];
  at timestamptz;
BEGIN
  SELECT
    coalesce(array_agg(endpoint_id) FILTER (WHERE status = 'delivered' AND cursor IS NOT NULL), '{}'),
    coalesce(array_agg(endpoint_id) FILTER (WHERE status = 'delivered' AND cursor IS NULL), '{}'),
    coalesce(array_agg(endpoint_id) FILTER (WHERE status <> 'delivered'), '{}'),
    max(finished_at)
  INTO going_on, complete, broken, at
  FROM new_rows, LATERAL (SELECT cursor FROM batches WHERE message_id = new_rows.message_id OFFSET 0) AS batch;
  IF cardinality(going_on) > 0 THEN
    UPDATE batches SET message_id = NULL, build_at = at WHERE endpoint_id = ANY (going_on);
    PERFORM pg_notify(TG_TABLE_SCHEMA, 'segments');
  END IF;
  PERFORM close_batches(complete, true, at), close_batches(broken, false, at);
  RETURN NULL;
END $$;

CREATE TRIGGER advance_batches AFTER INSERT ON deliveries REFERENCING NEW TABLE AS new_rows
  FOR EACH STATEMENT EXECUTE FUNCTION advance_batches();

-- Cancels the open batch. A segment in flight finds its queue row gone, so its success moves nothing.
-- A batch that had not begun is still owed, and opens again under a new id.
CREATE FUNCTION cancel_batch(p_endpoint integer, p_now timestamptz) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  not_begun integer[] := ARRAY(SELECT endpoint_id FROM batches WHERE endpoint_id = p_endpoint AND segments_built = 0);
BEGIN
  PERFORM close_batches(ARRAY[p_endpoint], false, p_now);
  PERFORM open_batches(not_begun, p_now);
  WITH cancelled AS (DELETE FROM queue WHERE endpoint_id = p_endpoint RETURNING *)
  INSERT INTO deliveries (endpoint_id, message_id, status, attempts, attempt_log, finished_at)
  SELECT endpoint_id, message_id, 'cancelled', attempts, attempt_log, p_now FROM cancelled;
END $$;
