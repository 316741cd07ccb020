-- Up Migration

-- Beside a repeat key: the account that the message was for, or '' for all. The release before leaves it null.
ALTER TABLE messages ADD audience text COLLATE "C";

-- The body that an account first sent under an Idempotency-Key. Both are digests.
CREATE TABLE idempotency_keys (
  key text COLLATE "C" PRIMARY KEY,
  body_digest text NOT NULL,
  created_at timestamptz NOT NULL
);

CREATE INDEX idempotency_keys_by_age ON idempotency_keys (created_at);

-- For a message stored without its audience. It was not for an account if it went to others only, or to no one
-- although one of `p_targets`, the account's subscribers, was there to get it.
CREATE FUNCTION may_have_been_for(p_message bigint, p_audience text, p_targets jsonb) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN p_audience = '' OR EXISTS (
    SELECT FROM endpoints, LATERAL (
      SELECT FROM delivery_records WHERE endpoint_id = endpoints.id AND message_id = p_message OFFSET 0
    ) AS got WHERE account_id = p_audience
  ) OR EXISTS (
    SELECT FROM messages WHERE id = p_message AND body IS NULL AND NOT EXISTS (
      SELECT FROM subscriptions
      WHERE account_id = p_audience AND p_targets @> to_jsonb(endpoint_id) AND subscriptions.created_at < messages.created_at
    )
  );
END $$;

-- Stores messages and queues each for the endpoints of its route. `p_bodies` is their bodies end to end.
-- A message whose repeat key is known in its audience is left out, and its row gives the first one's event id.
-- The first message with a key holds it as it is, where the release before finds it too. Others add their audience.
CREATE OR REPLACE FUNCTION enqueue_messages(p_publisher text, p_messages jsonb, p_bodies bytea, p_routes jsonb, p_now timestamptz)
RETURNS TABLE ("messageId" bigint, "firstEventId" text)
LANGUAGE plpgsql SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  targets jsonb;
  endpoint_ids integer[];
  row_count bigint;
BEGIN
  IF p_messages @? '$[*].repeatKey' THEN PERFORM lock_repeat_keys(p_publisher); END IF;
  SELECT jsonb_agg(endpoints_of_route(route) ORDER BY place) INTO targets
  FROM jsonb_array_elements(p_routes) WITH ORDINALITY AS routes (route, place);
  endpoint_ids := ARRAY(SELECT DISTINCT jsonb_path_query(targets, '$[*][*]')::integer);
  SELECT sum(jsonb_array_length(targets -> route::integer)) INTO row_count
  FROM jsonb_path_query(p_messages, '$[*].route') AS route;

  -- Ids drawn under these locks are never overtaken. A long write would hold up everyone who needs one of the
  -- endpoints, so it leaves them to `note_queued`.
  IF row_count <= cardinality(endpoint_ids) + 2000 THEN
    PERFORM FROM endpoints WHERE id = ANY (endpoint_ids) ORDER BY id FOR NO KEY UPDATE;
  END IF;

  RETURN QUERY
  WITH given AS MATERIALIZED (
    SELECT sent.*, nextval('messages_id_seq') AS id, wanted.audience,
      CASE WHEN holder.id IS NULL AND sent."sharesKey" IS NULL THEN sent."repeatKey" ELSE own.key END AS repeat_key,
      CASE
        WHEN sent."repeatKey" IS NULL THEN NULL
        WHEN holder.audience = wanted.audience THEN holder.event_id
        ELSE coalesce(
          (SELECT event_id FROM messages WHERE repeat_key = own.key),
          CASE WHEN holder.id IS NOT NULL AND holder.audience IS NULL
            AND may_have_been_for(holder.id, wanted.audience, targets -> route) THEN holder.event_id END
        )
      END AS first_event_id
    FROM jsonb_to_recordset(p_messages) AS sent (
      "eventId" text, event text, "repeatKey" text, "sharesKey" boolean, route integer, start integer, bytes integer
    )
    CROSS JOIN LATERAL (
      SELECT CASE WHEN sent."repeatKey" IS NOT NULL THEN coalesce(p_routes -> route ->> 'accountId', '') END AS audience
    ) AS wanted
    CROSS JOIN LATERAL (SELECT sent."repeatKey" || ' ' || wanted.audience AS key) AS own
    LEFT JOIN LATERAL (SELECT id, event_id, audience FROM messages WHERE repeat_key = sent."repeatKey" OFFSET 0) AS holder ON true
  ), stored AS (
    INSERT INTO messages (id, event_id, event, repeat_key, audience, body, created_at) OVERRIDING SYSTEM VALUE
    SELECT id, "eventId", event, repeat_key, audience,
      CASE WHEN targets -> route <> '[]' THEN convert_from(substring(p_bodies FROM start + 1 FOR bytes), 'UTF8') END, p_now
    FROM given WHERE first_event_id IS NULL
  ), queued AS (
    INSERT INTO queue (endpoint_id, message_id, bytes, queued_at)
    SELECT target::integer, id, bytes, p_now FROM given, jsonb_array_elements(targets -> route) AS target
    WHERE first_event_id IS NULL
  )
  SELECT id, first_event_id::text COLLATE "default" FROM given ORDER BY id;
END $$;
