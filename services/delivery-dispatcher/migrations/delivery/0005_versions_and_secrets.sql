-- Up Migration

-- Rises with each edit. The version of an endpoint is the sender's, and rises for other reasons too.
ALTER TABLE subscriptions ADD version integer NOT NULL DEFAULT 1;

-- A search of the whole URL would let an admin guess its password, a character at a time.
ALTER TABLE subscriptions ADD searched_url text NOT NULL
  GENERATED ALWAYS AS (regexp_replace(callback_url, '^([^:]*:[/\\\s]*)[^/\\?#]*@', '\1')) STORED;
DROP INDEX subscriptions_by_run;
CREATE INDEX subscriptions_by_run ON subscriptions USING gin (runs_of(name || ' ' || searched_url)) WITH (fastupdate = off);

-- Whether whoever chose the event types could read articles. Null where a release that did not ask wrote them,
-- until the dispatcher has looked at the account's keys.
ALTER TABLE endpoints ADD gets_articles boolean;

CREATE FUNCTION forget_article_access() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE endpoints SET gets_articles = NULL WHERE id = NEW.endpoint_id;
  RETURN NULL;
END $$;

-- Only a replica of such a release edits without raising the version.
CREATE TRIGGER forget_article_access AFTER UPDATE OF event_types ON subscriptions FOR EACH ROW
  WHEN (OLD.version = NEW.version AND OLD.event_types <> NEW.event_types AND OLD.mode IS NULL)
  EXECUTE FUNCTION forget_article_access();

-- The endpoints of one route: `{endpointId}`, or `{patterns, accountId?}` for the subscribers of a type.
CREATE OR REPLACE FUNCTION endpoints_of_route(p_route jsonb) RETURNS integer[]
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  patterns text[];
BEGIN
  IF p_route ? 'endpointId' THEN RETURN ARRAY[(p_route ->> 'endpointId')::integer]; END IF;
  patterns := ARRAY(SELECT jsonb_array_elements_text(p_route -> 'patterns'));
  IF p_route ? 'accountId' THEN
    RETURN ARRAY(
      SELECT endpoint_id FROM (SELECT * FROM subscriptions WHERE account_id = p_route ->> 'accountId' OFFSET 0) AS own
      WHERE event_types && patterns
    );
  END IF;
  IF patterns && '{article.created,article.updated}' THEN
    RETURN ARRAY(
      SELECT endpoint_id FROM subscriptions
      WHERE event_types && patterns AND (SELECT gets_articles FROM endpoints WHERE id = endpoint_id) IS NOT false
    );
  END IF;
  RETURN ARRAY(SELECT endpoint_id FROM subscriptions WHERE event_types && patterns);
END $$;

-- What a lease holder needs: an endpoint's settings and health, and the front of its queue.
CREATE OR REPLACE FUNCTION read_endpoint(e endpoints, p_after bigint, p_buffered integer, p_window integer) RETURNS json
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
    'accountId', e.account_id, 'getsArticles', e.gets_articles IS NOT false,
    'maxInFlight', e.max_in_flight, 'maxPerSecond', e.max_per_second, 'ordered', e.ordered,
    'hasBreaker', e.callback_key IS NULL AND e.enabled,
    'strikes', e.strikes, 'untriedProbes', e.untried_probes, 'retryAt', e.retry_at, 'untriedAt', e.untried_at,
    'nextSendAt', e.next_send_at, 'untried', coalesce(untried, '[]'), 'retries', coalesce(retries, '[]'),
    'hasMore', sendable AND e.backlog > 0 AND untried_count = room
  );
END $$;
