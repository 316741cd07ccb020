-- Up Migration

-- A failed event that goes again when its receiver is back.
ALTER TABLE deliveries ADD awaits_receiver boolean NOT NULL DEFAULT false;
-- Events have used up their attempts since the owner was last told of that.
ALTER TABLE endpoints ADD has_untold_failures boolean NOT NULL DEFAULT false, ADD failures_told_at timestamptz;

-- Whether a failed delivery is a general event that used up its attempts, and is young enough to be sent.
CREATE FUNCTION ran_out_of_attempts(d deliveries) RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT d.attempts >= 8
    AND EXISTS (SELECT FROM subscriptions WHERE endpoint_id = d.endpoint_id AND mode IS NULL)
    AND EXISTS (SELECT FROM messages WHERE id = d.message_id AND created_at > d.finished_at - interval '30 days')
$$;

-- Whether the attempts met an outage, given the receiver's last success before they ended. The refusals
-- are those of `sender/backoff.ts`. A success beside the first attempt proves nothing: the outage may have begun there.
CREATE FUNCTION met_outage(p_log jsonb, p_delivered_at timestamptz) RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT CASE
    WHEN status IN (400, 409, 413, 415, 422) THEN false
    WHEN status IS NULL OR status IN (408, 429, 502, 503, 504)
      THEN (p_delivered_at > (p_log -> -2 ->> 'startedAt')::timestamptz) IS NOT true
    ELSE (p_delivered_at > (p_log -> 1 ->> 'startedAt')::timestamptz) IS NOT true
  END FROM (SELECT (p_log -> -1 ->> 'httpStatus')::integer AS status) AS last
$$;

-- A trigger, so that it also sees what replicas of the release before record. The writer holds the endpoint's lock.
CREATE FUNCTION note_failed() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  e endpoints;
BEGIN
  IF ran_out_of_attempts(NEW) THEN
    SELECT * INTO e FROM endpoints WHERE id = NEW.endpoint_id;
    NEW.awaits_receiver := met_outage(NEW.attempt_log, e.last_delivered_at);
    -- One that will go again is no news, unless the next event may pass it for good.
    UPDATE endpoints SET has_untold_failures = true
    WHERE id = NEW.endpoint_id AND NOT has_untold_failures AND (NOT NEW.awaits_receiver OR e.ordered);
  END IF;
  RETURN NEW;
END $$;

CREATE TRIGGER note_failed BEFORE INSERT ON deliveries FOR EACH ROW WHEN (NEW.status = 'failed')
  EXECUTE FUNCTION note_failed();

-- Of stored failures only the answers are known, so all go again that the receiver did not refuse.
UPDATE deliveries SET awaits_receiver = true
WHERE status = 'failed' AND ran_out_of_attempts(deliveries) AND met_outage(attempt_log, NULL);

CREATE INDEX deliveries_awaiting_receiver ON deliveries (endpoint_id, message_id) WHERE awaits_receiver;
CREATE INDEX endpoints_with_untold_failures ON endpoints (id) WHERE has_untold_failures;

-- New events no longer wait for as long as these were told to.
UPDATE endpoints SET untried_at = NULL, due_at = CASE WHEN waiting THEN least(due_at, now()) END
WHERE untried_at IS NOT NULL AND NOT ordered AND id NOT IN (SELECT endpoint_id FROM subscriptions WHERE mode IS NOT NULL);

-- What a lease holder needs: an endpoint's settings and health, the front of its queue and, while it fails, the back.
CREATE OR REPLACE FUNCTION read_endpoint(e endpoints, p_after bigint, p_buffered integer, p_window integer) RETURNS json
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  size integer := greatest(p_window, 2 * e.max_in_flight);
  room integer := greatest(size - p_buffered, 0);
  untried json;
  untried_count integer := 0;
  retries json;
  newest json;
  sendable boolean := e.enabled AND NOT e.paused;
BEGIN
  IF sendable AND e.backlog > 0 THEN
    SELECT json_agg(ARRAY[message_id, bytes]), count(*) INTO untried, untried_count FROM (
      SELECT message_id, bytes FROM queue WHERE endpoint_id = e.id AND message_id > p_after AND retry_at IS NULL
      ORDER BY message_id LIMIT room
    ) AS front;
    SELECT json_agg(json_build_array(message_id, bytes, attempts, retry_at, e.last_delivered_at > queued_at))
    INTO retries FROM (
      (SELECT * FROM queue WHERE endpoint_id = e.id AND retry_at IS NOT NULL AND NOT e.ordered
        ORDER BY retry_at LIMIT size)
      UNION ALL
      (SELECT * FROM queue WHERE endpoint_id = e.id AND retry_at IS NOT NULL AND e.ordered
        ORDER BY message_id + 0 LIMIT size)
    ) AS front;
    IF e.strikes > 0 AND NOT e.ordered AND untried_count = room THEN
      SELECT json_agg(ARRAY[message_id, bytes] ORDER BY message_id) INTO newest FROM (
        SELECT message_id, bytes FROM queue WHERE endpoint_id = e.id AND message_id > p_after AND retry_at IS NULL
        ORDER BY message_id DESC LIMIT 16
      ) AS back;
    END IF;
  END IF;
  RETURN json_build_object(
    'id', e.id, 'version', e.version, 'url', e.url, 'sealedSigningKey', e.sealed_signing_key,
    'accountId', e.account_id, 'getsArticles', e.gets_articles IS NOT false,
    'maxInFlight', e.max_in_flight, 'maxPerSecond', e.max_per_second, 'ordered', e.ordered,
    'hasBreaker', e.callback_key IS NULL AND e.enabled,
    'strikes', e.strikes, 'untriedProbes', e.untried_probes, 'retryAt', e.retry_at, 'untriedAt', e.untried_at,
    'nextSendAt', e.next_send_at, 'untried', coalesce(untried, '[]'), 'retries', coalesce(retries, '[]'),
    'newest', coalesce(newest, '[]'),
    'retriesSegment', CASE WHEN e.ordered AND (e.strikes > 0 OR retries IS NOT NULL)
      THEN EXISTS (SELECT FROM batches WHERE endpoint_id = e.id) ELSE false END,
    'hasMore', sendable AND e.backlog > 0 AND untried_count = room
  );
END $$;
