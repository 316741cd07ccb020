-- Up Migration
CREATE TABLE subscriptions (
  id text COLLATE "C" PRIMARY KEY,
  endpoint_id integer NOT NULL UNIQUE REFERENCES endpoints,
  account_id text COLLATE "C" NOT NULL,
  name text NOT NULL,
  -- The endpoint's url, for searches. A search index on endpoints would slow their constant updates.
  callback_url text NOT NULL,
  api_key_id text COLLATE "C" NOT NULL,
  signing_key_prefix text NOT NULL,
  event_types text[] NOT NULL DEFAULT '{}',
  -- The rest is for ranking data; `mode` is null in a subscription to general events.
  mode text,
  cadence text,
  scopes text[] NOT NULL DEFAULT '{}',
  filters jsonb,
  resolved_filters jsonb,
  filters_version integer NOT NULL DEFAULT 1,
  watermark timestamptz,
  snapshot_period timestamptz,
  delivered_run integer NOT NULL DEFAULT 0,
  requested_run integer NOT NULL DEFAULT 0,
  created_at timestamptz NOT NULL
) WITH (fillfactor = 80);

CREATE INDEX subscriptions_by_account ON subscriptions (account_id, id);
CREATE INDEX subscriptions_by_event_type ON subscriptions USING gin (event_types) WITH (fastupdate = off);
CREATE INDEX subscriptions_by_run ON subscriptions USING gin (runs_of(name || ' ' || callback_url)) WITH (fastupdate = off);
CREATE INDEX endpoints_failing ON endpoints (id) WHERE strikes > 0;

-- The endpoints of one route: `{endpointId}`, or `{patterns, accountId?}` for the subscribers of a type.
CREATE FUNCTION endpoints_of_route(p_route jsonb) RETURNS integer[]
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  patterns text[];
BEGIN
  IF p_route ? 'endpointId' THEN RETURN ARRAY[(p_route ->> 'endpointId')::integer]; END IF;
  patterns := ARRAY(SELECT jsonb_array_elements_text(p_route -> 'patterns'));
  IF NOT p_route ? 'accountId' THEN
    RETURN ARRAY(SELECT endpoint_id FROM subscriptions WHERE event_types && patterns);
  END IF;
  RETURN ARRAY(
    SELECT endpoint_id FROM (SELECT * FROM subscriptions WHERE account_id = p_route ->> 'accountId' OFFSET 0) AS own
    WHERE event_types && patterns
  );
END $$;

-- Stores messages and queues each for the endpoints of its route. `p_bodies` is their bodies end to end.
-- A message whose repeat key is known is left out, and its row gives the first one's event id.
CREATE FUNCTION enqueue_messages(p_messages jsonb, p_bodies bytea, p_routes jsonb, p_now timestamptz)
RETURNS TABLE ("messageId" bigint, "firstEventId" text)
LANGUAGE plpgsql SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  targets jsonb;
BEGIN
  -- Replicas look repeat keys up in turn, so that two cannot both find a key new.
  IF p_messages @? '$[*].repeatKey' THEN
    PERFORM pg_advisory_xact_lock(hashtextextended(current_schema() || ':repeat keys', 0));
  END IF;
  SELECT jsonb_agg(endpoints_of_route(route) ORDER BY place) INTO targets
  FROM jsonb_array_elements(p_routes) WITH ORDINALITY AS routes (route, place);

  -- Ids are drawn under these locks, so an endpoint's queue grows in id order. Senders read on from the last id.
  PERFORM FROM endpoints WHERE id = ANY (ARRAY(SELECT jsonb_path_query(targets, '$[*][*]')::integer))
  ORDER BY id FOR NO KEY UPDATE;

  RETURN QUERY
  WITH given AS MATERIALIZED (
    SELECT sent.*, nextval('messages_id_seq') AS id,
      (SELECT event_id FROM messages WHERE repeat_key = sent."repeatKey") AS first_event_id
    FROM jsonb_to_recordset(p_messages)
      AS sent ("eventId" text, event text, "repeatKey" text, route integer, start integer, bytes integer)
  ), stored AS (
    INSERT INTO messages (id, event_id, event, repeat_key, body, created_at) OVERRIDING SYSTEM VALUE
    SELECT id, "eventId", event, "repeatKey",
      CASE WHEN targets -> route <> '[]' THEN convert_from(substring(p_bodies FROM start + 1 FOR bytes), 'UTF8') END, p_now
    FROM given WHERE first_event_id IS NULL
  ), queued AS (
    INSERT INTO queue (endpoint_id, message_id, bytes, queued_at)
    SELECT target::integer, id, bytes, p_now FROM given, jsonb_array_elements(targets -> route) AS target
    WHERE first_event_id IS NULL
  )
  SELECT id, first_event_id::text COLLATE "default" FROM given ORDER BY id;
END $$;
