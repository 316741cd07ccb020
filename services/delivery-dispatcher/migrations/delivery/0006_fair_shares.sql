-- Up Migration

-- `exchange`, and `enqueue_messages` with four arguments, stay for replicas of the release before.

-- The highest message id ever queued here. A sender reads on from the last id that it saw.
ALTER TABLE endpoints ADD newest_message_id bigint NOT NULL DEFAULT 0;

-- Takes the endpoints' locks, so a statement that queues many rows need not hold them while it writes. Rows that
-- were overtaken meanwhile make the sender read from the start.
CREATE OR REPLACE FUNCTION note_queued() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE endpoints SET
    backlog = backlog + added.count,
    has_news = true,
    due_at = CASE WHEN enabled AND NOT paused THEN least(due_at, greatest(added.at, untried_at)) ELSE due_at END,
    version = version + (added.first_id < newest_message_id)::integer,
    newest_message_id = greatest(newest_message_id, added.last_id)
  FROM (
    SELECT counted.* FROM (
      SELECT endpoint_id, count(*), min(queued_at) AS at, min(message_id) AS first_id, max(message_id) AS last_id
      FROM new_rows GROUP BY endpoint_id ORDER BY endpoint_id
    ) AS counted, LATERAL (SELECT FROM endpoints WHERE id = endpoint_id FOR NO KEY UPDATE) AS locked
  ) AS added
  WHERE id = added.endpoint_id;
  IF FOUND THEN PERFORM pg_notify(TG_TABLE_SCHEMA, 'queue'); END IF;
  RETURN NULL;
END $$;

-- Replicas look one publisher's repeat keys up in turn, so that two cannot both find a key new. Take this before any
-- endpoint's lock. The release before takes the first of the two alone, for every publisher.
CREATE FUNCTION lock_repeat_keys(p_publisher text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_advisory_xact_lock_shared(hashtextextended(current_schema() || ':repeat keys', 0));
  PERFORM pg_advisory_xact_lock(hashtextextended(current_schema() || ':repeat keys:' || p_publisher, 0));
END $$;

-- Stores messages and queues each for the endpoints of its route. `p_bodies` is their bodies end to end.
-- A message whose repeat key is known is left out, and its row gives the first one's event id.
CREATE FUNCTION enqueue_messages(p_publisher text, p_messages jsonb, p_bodies bytea, p_routes jsonb, p_now timestamptz)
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

-- One round trip of a sender: record its results, renew or give back its leases, take new ones, read ahead.
-- `p_reports` has the lanes with something to say; `p_positions` says, by endpoint id, how far each has read.
-- `p_claims` says how many leases may be taken: `{total, byAccount, otherAccounts}`.
-- Without `p_wait`, an endpoint that someone else has locked is left as it is, and named in `locked`.
CREATE FUNCTION exchange_leases(
  p_owner text, p_now timestamptz, p_lease_until timestamptz, p_reports jsonb, p_results jsonb, p_positions jsonb,
  p_claims jsonb, p_window integer, p_wait boolean
) RETURNS json
LANGUAGE plpgsql SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  rooms jsonb := p_claims -> 'byAccount';
  other_room integer := p_claims -> 'otherAccounts';
  wanted integer[];
  owned integer[];
  locked integer[] := '{}';
  report record;
  e endpoints;
  place jsonb;
  kept endpoints[] := '{}';
  lanes json[] := '{}';
BEGIN
  wanted := ARRAY(
    SELECT id FROM endpoints
    WHERE id = ANY (ARRAY(SELECT jsonb_object_keys(p_positions)::integer)) AND lease_owner = p_owner
      AND (has_news OR (p_positions -> id::text ->> 'reports')::boolean)
  );
  IF p_wait THEN
    owned := ARRAY(SELECT id FROM endpoints WHERE id = ANY (wanted) AND lease_owner = p_owner ORDER BY id FOR NO KEY UPDATE);
  ELSE
    owned := ARRAY(SELECT id FROM endpoints WHERE id = ANY (wanted) AND lease_owner = p_owner FOR NO KEY UPDATE SKIP LOCKED);
    locked := ARRAY(SELECT unnest(wanted) EXCEPT SELECT unnest(owned));
  END IF;
  IF jsonb_array_length(p_results) > 0 THEN PERFORM settle_attempts(owned, p_results, p_now); END IF;

  FOR report IN
    SELECT held.id, told.* FROM unnest(owned) AS held (id), jsonb_to_record(coalesce(p_reports -> held.id::text, '{}')) AS told (
      version integer, strikes integer, "untriedProbes" integer, "retryAt" timestamptz, "untriedAt" timestamptz,
      "nextSendAt" timestamptz, "lastDeliveredAt" timestamptz, "lastError" text, release boolean, "dueAt" timestamptz
    )
  LOOP
    SELECT * INTO e FROM endpoints WHERE id = report.id;
    IF report.version = e.version THEN
      e.strikes := report.strikes;
      e.untried_probes := report."untriedProbes";
      e.retry_at := report."retryAt";
      e.untried_at := report."untriedAt";
    END IF;
    IF report.release THEN
      e.due_at := CASE
        WHEN e.has_news AND e.backlog > 0 THEN p_now
        WHEN e.backlog > 0 AND e.enabled AND NOT e.paused THEN coalesce(report."dueAt", p_now)
      END;
      e.lease_owner := NULL;
      e.lease_until := NULL;
    ELSE
      e.due_at := p_lease_until;
      e.lease_until := p_lease_until;
      kept := kept || e;
    END IF;
    UPDATE endpoints SET
      strikes = e.strikes, untried_probes = e.untried_probes, retry_at = e.retry_at, untried_at = e.untried_at,
      due_at = e.due_at, lease_owner = e.lease_owner, lease_until = e.lease_until, has_news = false,
      next_send_at = greatest(next_send_at, report."nextSendAt"),
      last_delivered_at = greatest(last_delivered_at, report."lastDeliveredAt"),
      last_error = CASE WHEN e.strikes = 0 AND report."lastDeliveredAt" IS NOT NULL THEN NULL
        ELSE coalesce(report."lastError", last_error) END
    WHERE id = e.id;
  END LOOP;

  FOREACH e IN ARRAY kept LOOP
    place := p_positions -> e.id::text;
    lanes := lanes || CASE WHEN (place ->> 'version')::integer = e.version
      THEN read_endpoint(e, (place ->> 'after')::bigint, (place ->> 'buffered')::integer, p_window)
      ELSE read_endpoint(e, 0, 0, p_window) END;
  END LOOP;

  -- Accounts in turn, and of each the longest waiting first. These locks are out of id order, so none is waited for.
  -- A lease that the caller holds and does not know of was granted in an answer that was lost.
  -- The `|| ''` keeps the planner from walking every endpoint by the index on accounts.
  FOR e IN
    UPDATE endpoints SET lease_owner = p_owner, lease_until = p_lease_until, due_at = p_lease_until, has_news = false
    WHERE id = ANY (ARRAY(
      SELECT chosen.id FROM (
        SELECT id FROM (
          SELECT id, account_id, due_at, row_number() OVER (PARTITION BY account_id || '' ORDER BY due_at) AS turn
          FROM endpoints
          WHERE waiting AND (greatest(due_at, lease_until) <= p_now OR lease_owner = p_owner)
            AND coalesce((rooms -> account_id)::integer, other_room) > 0
            AND (NOT p_positions ? id::text OR (p_reports -> id::text ->> 'release' = 'true' AND id <> ALL (locked)))
        ) AS due
        WHERE turn <= coalesce((rooms -> account_id)::integer, other_room) ORDER BY turn, due_at
      ) AS chosen, LATERAL (
        SELECT FROM endpoints
        WHERE id = chosen.id AND waiting AND (greatest(due_at, lease_until) <= p_now OR lease_owner = p_owner)
        FOR NO KEY UPDATE SKIP LOCKED
      ) AS free
      LIMIT (p_claims -> 'total')::integer
    ))
    RETURNING *
  LOOP
    lanes := lanes || read_endpoint(e, 0, 0, p_window);
  END LOOP;

  RETURN json_build_object('lanes', lanes, 'locked', locked, 'nextDueAt', (
    SELECT min(greatest(due_at, lease_until)) FROM endpoints
    WHERE waiting AND coalesce((rooms -> account_id)::integer, other_room) > 0
  ));
END $$;
