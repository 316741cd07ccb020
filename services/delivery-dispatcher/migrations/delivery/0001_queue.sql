-- Up Migration

-- Where pushes go: one row for a subscription, or for the registration callbacks that share a URL and secret.
-- Its row lock guards everything that belongs to it. Take several in id order, before any other lock.
CREATE TABLE endpoints (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  account_id text COLLATE "C" NOT NULL,
  callback_key text COLLATE "C" UNIQUE,
  url text NOT NULL,
  sealed_signing_key text NOT NULL,
  max_in_flight integer NOT NULL DEFAULT 8,
  max_per_second integer,
  ordered boolean NOT NULL DEFAULT false,
  enabled boolean NOT NULL DEFAULT true,
  disabled_reason text,
  paused boolean NOT NULL DEFAULT false,
  -- Raised by every change that the lease holder did not make, so that it drops what it has read.
  version integer NOT NULL DEFAULT 1,
  strikes integer NOT NULL DEFAULT 0,
  untried_probes integer NOT NULL DEFAULT 0,
  retry_at timestamptz,
  untried_at timestamptz,
  next_send_at timestamptz,
  last_delivered_at timestamptz,
  last_error text,
  backlog integer NOT NULL DEFAULT 0,
  -- When a sender should next look. Null while there is nothing to send.
  due_at timestamptz,
  -- Indexed in place of due_at, so that the constant updates of a busy endpoint touch no index.
  waiting boolean NOT NULL GENERATED ALWAYS AS (due_at IS NOT NULL) STORED,
  lease_owner text,
  lease_until timestamptz,
  -- Something was queued or changed since the lease holder last read.
  has_news boolean NOT NULL DEFAULT false
) WITH (fillfactor = 50);

CREATE INDEX endpoints_waiting ON endpoints (id) WHERE waiting;
CREATE INDEX endpoints_by_account ON endpoints (account_id);

-- The closing part of a body, stored once for all messages that end with the same bytes.
CREATE TABLE shared_tails (
  key text COLLATE "C" PRIMARY KEY,
  body text NOT NULL
);

-- One signed body, stored once however many endpoints receive it.
CREATE TABLE messages (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  event_id text COLLATE "C" NOT NULL UNIQUE,
  event text NOT NULL,
  -- A digest of the publisher and its own id for the event.
  repeat_key text COLLATE "C",
  body text,
  tail_key text COLLATE "C" REFERENCES shared_tails,
  created_at timestamptz NOT NULL
);

CREATE UNIQUE INDEX messages_by_repeat_key ON messages (repeat_key) WHERE repeat_key IS NOT NULL;
CREATE INDEX messages_by_tail ON messages (tail_key) WHERE tail_key IS NOT NULL;
CREATE INDEX messages_by_age ON messages (created_at);

DO $$ BEGIN
  ALTER TABLE shared_tails ALTER body SET COMPRESSION lz4;
  ALTER TABLE messages ALTER body SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;

-- Pending deliveries. Like `deliveries` it has no foreign keys, which would double the cost of a row.
CREATE TABLE queue (
  message_id bigint NOT NULL,
  queued_at timestamptz NOT NULL,
  retry_at timestamptz,
  endpoint_id integer NOT NULL,
  bytes integer NOT NULL,
  attempts integer NOT NULL DEFAULT 0,
  attempt_log jsonb NOT NULL DEFAULT '[]',
  PRIMARY KEY (endpoint_id, message_id)
) WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 5000, vacuum_truncate = false);

CREATE INDEX queue_retries ON queue (endpoint_id, retry_at) WHERE retry_at IS NOT NULL;

-- Finished deliveries.
CREATE TABLE deliveries (
  message_id bigint NOT NULL,
  finished_at timestamptz NOT NULL,
  endpoint_id integer NOT NULL,
  attempts integer NOT NULL,
  status text NOT NULL,
  attempt_log jsonb NOT NULL,
  PRIMARY KEY (endpoint_id, message_id)
);

CREATE INDEX deliveries_undelivered ON deliveries (endpoint_id, status, message_id) WHERE status <> 'delivered';

CREATE VIEW delivery_records AS
  SELECT endpoint_id, message_id, 'pending' AS status, attempts, attempt_log, retry_at, NULL::timestamptz AS finished_at
  FROM queue
  UNION ALL
  SELECT endpoint_id, message_id, status, attempts, attempt_log, NULL::timestamptz, finished_at FROM deliveries;

CREATE FUNCTION note_queued() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE endpoints SET
    backlog = backlog + added.count,
    has_news = true,
    due_at = CASE WHEN enabled AND NOT paused THEN least(due_at, greatest(added.at, untried_at)) ELSE due_at END
  FROM (SELECT endpoint_id, count(*), min(queued_at) AS at FROM new_rows GROUP BY endpoint_id) AS added
  WHERE id = added.endpoint_id;
  IF FOUND THEN PERFORM pg_notify(TG_TABLE_SCHEMA, 'queue'); END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER note_queued AFTER INSERT ON queue REFERENCING NEW TABLE AS new_rows
  FOR EACH STATEMENT EXECUTE FUNCTION note_queued();

CREATE FUNCTION note_dequeued() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE endpoints SET backlog = backlog - removed.count
  FROM (SELECT endpoint_id, count(*) FROM old_rows GROUP BY endpoint_id) AS removed
  WHERE id = removed.endpoint_id;
  RETURN NULL;
END $$;

CREATE TRIGGER note_dequeued AFTER DELETE ON queue REFERENCING OLD TABLE AS old_rows
  FOR EACH STATEMENT EXECUTE FUNCTION note_dequeued();

-- Makes the sender read an endpoint and its queue afresh. With `p_end_waits`, every backoff ends too.
CREATE FUNCTION restart_endpoint(p_id integer, p_now timestamptz, p_end_waits boolean) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
  UPDATE endpoints SET version = version + 1, has_news = true, due_at = p_now WHERE id = p_id;
  IF p_end_waits THEN
    UPDATE endpoints SET retry_at = NULL, untried_at = NULL WHERE id = p_id;
    UPDATE queue SET retry_at = p_now WHERE endpoint_id = p_id AND retry_at > p_now;
  END IF;
  PERFORM pg_notify(current_schema(), 'queue'), pg_notify(current_schema(), 'segments');
END $$;

CREATE TABLE accounts (
  id text COLLATE "C" PRIMARY KEY,
  version integer NOT NULL,
  disabled boolean NOT NULL
);
