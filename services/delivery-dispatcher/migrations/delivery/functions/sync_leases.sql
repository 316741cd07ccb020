-- Revision 5

-- One round trip of a sender: record its results, renew or give back its leases, take new ones, read ahead.
-- `p_reports` has the endpoints with something to say; `p_positions` says, by endpoint id, how far each has read.
-- `p_claims` says how many leases may be taken: `{total, most, byAccount, otherAccounts, byCustomer}`. A customer that is
-- not named gets half of its account's room.
-- Without `p_wait`, an endpoint that someone else has locked is left as it is, and named in `locked`.
--
-- The queue swings between empty and huge faster than statistics follow, and a plan that was cached while it was empty
-- would scan all of it. The settings pin index plans, here and in the functions that this one calls.
CREATE OR REPLACE FUNCTION sync_leases(
  p_owner text, p_now timestamptz, p_lease_until timestamptz, p_reports jsonb, p_results jsonb, p_positions jsonb,
  p_claims jsonb, p_window integer, p_wait boolean
) RETURNS json
LANGUAGE plpgsql SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  rooms jsonb := p_claims -> 'byAccount';
  other_room integer := p_claims -> 'otherAccounts';
  customer_rooms jsonb := p_claims -> 'byCustomer';
  groups text[];
  lows text[];
  highs text[];
  wanted integer[];
  owned integer[];
  locked integer[] := '{}';
  report record;
  e endpoints;
  place jsonb;
  kept endpoints[] := '{}';
  leased json[] := '{}';
BEGIN
  -- New rows can wait for the next report while the holder has enough to send, unless it probes with the newest.
  wanted := ARRAY(
    SELECT id FROM endpoints
    WHERE id = ANY (ARRAY(SELECT jsonb_object_keys(p_positions)::integer)) AND lease_owner = p_owner
      AND ((p_positions -> id::text ->> 'reports')::boolean OR has_news AND (
        strikes > 0 OR p_positions -> id::text -> 'hasEnough' IS DISTINCT FROM 'true'
        OR (p_positions -> id::text ->> 'version')::integer <> version
      ))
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
      "nextSendAt" timestamptz, "lastDeliveredAt" timestamptz, "lastError" text, release boolean, "dueAt" timestamptz,
      "outageSince" timestamptz, "tripReason" text
    )
  LOOP
    SELECT * INTO e FROM endpoints WHERE id = report.id;
    IF report.version = e.version THEN
      e.strikes := report.strikes;
      e.untried_probes := report."untriedProbes";
      e.retry_at := report."retryAt";
      e.untried_at := report."untriedAt";
      e.outage_since := report."outageSince";
      e.trip_reason := report."tripReason";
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
      outage_since = e.outage_since, trip_reason = e.trip_reason,
      due_at = e.due_at, lease_owner = e.lease_owner, lease_until = e.lease_until, has_news = false,
      next_send_at = greatest(next_send_at, report."nextSendAt"),
      last_delivered_at = greatest(last_delivered_at, report."lastDeliveredAt"),
      last_error = CASE WHEN e.strikes = 0 AND report."lastDeliveredAt" IS NOT NULL THEN NULL
        ELSE coalesce(report."lastError", last_error) END
    WHERE id = e.id;
  END LOOP;

  FOREACH e IN ARRAY kept LOOP
    place := p_positions -> e.id::text;
    leased := leased || CASE WHEN (place ->> 'version')::integer = e.version
      THEN read_endpoint(e, (place ->> 'after')::bigint, (place ->> 'buffered')::integer, p_window)
      ELSE read_endpoint(e, 0, 0, p_window) END;
  END LOOP;

  -- Round robin over the accounts, within an account over its customers, and of each the longest waiting first. These
  -- locks are out of id order, so none is waited for.
  -- A lease that the caller holds and does not know of was granted in an answer that was lost.
  SELECT array_agg(name), array_agg(low), array_agg(high) INTO groups, lows, highs FROM waiting_ranges(p_claims);
  FOR e IN
    WITH due AS MATERIALIZED (
      SELECT oldest.* FROM unnest(groups, lows, highs) AS chosen (name, low, high), LATERAL (
        SELECT id, account_id, customer_id, due_at, coalesce((rooms -> account_id)::integer, other_room) AS room
        FROM endpoints
        WHERE waiting AND CASE WHEN customer_id IS NULL THEN '' ELSE account_id END = chosen.name
          AND account_id >= chosen.low AND account_id < chosen.high
          AND (greatest(due_at, lease_until) <= p_now OR lease_owner = p_owner)
          AND coalesce((customer_rooms -> customer_id)::integer, 1) > 0
          AND (NOT p_positions ? id::text OR (p_reports -> id::text ->> 'release' = 'true' AND id <> ALL (locked)))
        -- An event for all customers makes 100,000 due at once. This is several times what one customer can have.
        ORDER BY due_at LIMIT CASE WHEN chosen.name <> '' THEN 5000 END
      ) AS oldest
    )
    UPDATE endpoints SET lease_owner = p_owner, lease_until = p_lease_until, due_at = p_lease_until, has_news = false
    WHERE id = ANY (ARRAY(
      SELECT chosen.id FROM (
        SELECT id FROM (
          SELECT id, room, due_at, row_number() OVER (PARTITION BY account_id ORDER BY turn, due_at) AS rank
          FROM (SELECT *, row_number() OVER (PARTITION BY account_id, customer_id ORDER BY due_at) AS turn FROM due) AS turns
          WHERE customer_id IS NULL OR turn <= coalesce((customer_rooms -> customer_id)::integer, (room + 1) / 2)
        ) AS ranked
        WHERE rank <= room ORDER BY rank, due_at
      ) AS chosen, LATERAL (
        SELECT FROM endpoints
        WHERE id = chosen.id AND waiting AND (greatest(due_at, lease_until) <= p_now OR lease_owner = p_owner)
        FOR NO KEY UPDATE SKIP LOCKED
      ) AS free
      -- A pass that had to read many customers' endpoints takes more of them, so that fewer passes read them again.
      LIMIT greatest((p_claims -> 'total')::integer, least((p_claims -> 'most')::integer, (SELECT count(customer_id) / 10 FROM due)))
    ))
    RETURNING *
  LOOP
    leased := leased || read_endpoint(e, 0, 0, p_window);
  END LOOP;

  RETURN json_build_object('endpoints', leased, 'locked', locked, 'nextDueAt', (
    SELECT min(at) FROM unnest(groups, lows, highs) AS chosen (name, low, high), LATERAL (
      SELECT min(greatest(due_at, lease_until)) AS at FROM endpoints
      WHERE waiting AND CASE WHEN customer_id IS NULL THEN '' ELSE account_id END = chosen.name
        AND account_id >= chosen.low AND account_id < chosen.high
        AND coalesce((customer_rooms -> customer_id)::integer, 1) > 0
    ) AS earliest
  ));
END $$;
