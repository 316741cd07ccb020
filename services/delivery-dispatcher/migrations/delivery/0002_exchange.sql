-- Up Migration

-- The queue swings between empty and huge faster than statistics follow, so these functions pin index plans.

-- Records attempts. One that was recorded before, or whose delivery was cancelled meanwhile, changes nothing.
CREATE FUNCTION settle_attempts(p_endpoints integer[], p_results jsonb, p_now timestamptz) RETURNS void
LANGUAGE plpgsql SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
  WITH settled AS MATERIALIZED (
    SELECT queued.ctid AS place, queued.endpoint_id, queued.message_id, queued.queued_at, queued.bytes,
      result.status, result."retryAt" AS retry_at,
      queued.attempts + jsonb_array_length(result.log) AS attempts, queued.attempt_log || result.log AS attempt_log
    FROM jsonb_to_recordset(p_results) AS result (
      "endpointId" integer, "messageId" bigint, "attemptsBefore" integer, status text, "retryAt" timestamptz, log jsonb
    )
    CROSS JOIN LATERAL (
      SELECT ctid, * FROM queue WHERE endpoint_id = result."endpointId" AND message_id = result."messageId" OFFSET 0
    ) AS queued
    WHERE queued.attempts = result."attemptsBefore" AND result."endpointId" = ANY (p_endpoints)
  ), retried AS (
    INSERT INTO queue (endpoint_id, message_id, queued_at, bytes, retry_at, attempts, attempt_log)
    SELECT endpoint_id, message_id, queued_at, bytes, retry_at, attempts, attempt_log FROM settled
    WHERE status = 'pending'
    ON CONFLICT (endpoint_id, message_id) DO UPDATE
    SET retry_at = excluded.retry_at, attempts = excluded.attempts, attempt_log = excluded.attempt_log
  ), removed AS (
    DELETE FROM queue WHERE ctid = ANY (ARRAY(SELECT place FROM settled WHERE status <> 'pending'))
  )
  INSERT INTO deliveries (endpoint_id, message_id, status, attempts, attempt_log, finished_at)
  SELECT endpoint_id, message_id, status, attempts, attempt_log, p_now FROM settled WHERE status <> 'pending';
END $$;

-- What a lease holder needs: an endpoint's settings and health, and the front of its queue.
CREATE FUNCTION read_endpoint(e endpoints, p_after bigint, p_buffered integer, p_window integer) RETURNS json
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  size integer := greatest(p_window, 2 * e.max_in_flight);
  room integer := greatest(size - p_buffered, 0);
  untried json;
  untried_count integer := 0;
  retries json;
  sendable boolean := e.enabled AND NOT e.paused;
BEGIN
  IF sendable AND e.backlog > 0 THEN
    SELECT json_agg(ARRAY[message_id, bytes]), count(*) INTO untried, untried_count FROM (
      SELECT message_id, bytes FROM queue WHERE endpoint_id = e.id AND message_id > p_after AND retry_at IS NULL
      ORDER BY message_id LIMIT room
    ) AS front;
    SELECT json_agg(json_build_array(message_id, bytes, attempts, retry_at)) INTO retries FROM (
      (SELECT * FROM queue WHERE endpoint_id = e.id AND retry_at IS NOT NULL AND NOT e.ordered
        ORDER BY retry_at LIMIT size)
      UNION ALL
      (SELECT * FROM queue WHERE endpoint_id = e.id AND retry_at IS NOT NULL AND e.ordered
        ORDER BY message_id + 0 LIMIT size)
    ) AS front;
  END IF;
  RETURN json_build_object(
    'id', e.id, 'version', e.version, 'url', e.url, 'sealedSigningKey', e.sealed_signing_key,
    'maxInFlight', e.max_in_flight, 'maxPerSecond', e.max_per_second, 'ordered', e.ordered,
    'hasBreaker', e.callback_key IS NULL AND e.enabled,
    'strikes', e.strikes, 'untriedProbes', e.untried_probes, 'retryAt', e.retry_at, 'untriedAt', e.untried_at,
    'nextSendAt', e.next_send_at, 'untried', coalesce(untried, '[]'), 'retries', coalesce(retries, '[]'),
    'hasMore', sendable AND e.backlog > 0 AND untried_count = room
  );
END $$;

-- One round trip of a sender: record its results, renew or give back its leases, take new ones, read ahead.
-- `p_reports` has the lanes with something to say; `p_positions` says, by endpoint id, how far each has read.
CREATE FUNCTION exchange(
  p_owner text, p_now timestamptz, p_lease_until timestamptz, p_reports jsonb, p_results jsonb, p_positions jsonb,
  p_max_claims integer, p_window integer
) RETURNS json
LANGUAGE plpgsql SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  owned integer[];
  report record;
  e endpoints;
  place jsonb;
  kept endpoints[] := '{}';
  lanes json[] := '{}';
BEGIN
  owned := ARRAY(
    SELECT id FROM endpoints
    WHERE id = ANY (ARRAY(SELECT jsonb_object_keys(p_positions)::integer)) AND lease_owner = p_owner
      AND (has_news OR (p_positions -> id::text ->> 'reports')::boolean)
    ORDER BY id FOR NO KEY UPDATE
  );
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

  -- The longest waiting first. These locks are out of id order, so none is waited for.
  -- A lease that the caller holds and does not know of was granted in an answer that was lost.
  FOR e IN
    UPDATE endpoints SET lease_owner = p_owner, lease_until = p_lease_until, due_at = p_lease_until, has_news = false
    WHERE id = ANY (ARRAY(
      SELECT id FROM endpoints
      WHERE waiting AND (greatest(due_at, lease_until) <= p_now OR lease_owner = p_owner)
        AND (NOT p_positions ? id::text OR p_reports -> id::text ->> 'release' = 'true')
      ORDER BY due_at LIMIT p_max_claims FOR NO KEY UPDATE SKIP LOCKED
    ))
    RETURNING *
  LOOP
    lanes := lanes || read_endpoint(e, 0, 0, p_window);
  END LOOP;

  RETURN json_build_object('lanes', lanes, 'nextDueAt', (
    SELECT min(greatest(due_at, lease_until)) FROM endpoints WHERE waiting
  ));
END $$;
