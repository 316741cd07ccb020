-- Revision 5

-- Stores messages and queues each for the endpoints of its route. `p_bodies` is their bodies end to end.
-- A message whose repeat key is known in its audience is left out, and its row gives the first one's event id.
-- The first message with a key holds it as it is, where the first release finds it too. Others add their audience.
-- A message with a `publisherId` can be found and sent later, so it keeps its body also when it reaches nobody.
--
-- Calls run side by side. Two that find one key new write to the same partition, whose unique index fails the later one.
-- That one is made again `p_alone`, with the publisher's keys to itself. Keys are written in their order, and after the
-- endpoints are locked, so these waits form no cycle. A long write locks its endpoints last, and so runs alone too.
--
-- Past 20,000 deliveries, a long write sleeps `p_rest_per_row` for each, after every 500, and for at most 20 seconds in all.
--
-- The settings pin index plans, here and in `find_repeats`: one that was cached while `messages` was small would
-- scan it for each repeat key.
CREATE OR REPLACE FUNCTION enqueue_messages(
  p_publisher text, p_alone boolean, p_messages jsonb, p_bodies bytea, p_routes jsonb, p_now timestamptz,
  p_rest_per_row interval
) RETURNS TABLE ("messageId" bigint, "firstEventId" text, "endpointCount" integer, "deliveryCount" bigint)
LANGUAGE plpgsql SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  targets jsonb;
  all_targets integer[];
  delivery_count bigint;
  is_long boolean;
  rest interval := '0';
  has_keys boolean := p_messages @? '$[*].repeatKey';
  repeats jsonb;
  publisher_lock bigint := hashtextextended(current_schema() || ':repeat keys:' || p_publisher, 0);
BEGIN
  SELECT jsonb_agg(endpoints_of_route(route) ORDER BY place) INTO targets
  FROM jsonb_array_elements(p_routes) WITH ORDINALITY AS routes (route, place);
  all_targets := ARRAY(SELECT DISTINCT target::integer FROM jsonb_array_elements(targets) AS ids, jsonb_array_elements(ids) AS target);
  SELECT sum(jsonb_array_length(targets -> route::integer)) INTO delivery_count
  FROM jsonb_path_query(p_messages, '$[*].route') AS route;
  is_long := delivery_count > cardinality(all_targets) + 2000;
  IF is_long THEN rest := least(p_rest_per_row * 500, interval '20 s' * 500 / delivery_count); END IF;

  IF has_keys THEN
    PERFORM lock_repeat_keys();
    IF p_alone OR is_long THEN
      PERFORM pg_advisory_xact_lock(publisher_lock);
    ELSE
      PERFORM pg_advisory_xact_lock_shared(publisher_lock);
    END IF;
  END IF;

  -- Ids drawn under these locks are never overtaken. A long write would hold up everyone who needs one of the
  -- endpoints, so it leaves them to `note_queued`.
  IF NOT is_long THEN
    PERFORM FROM endpoints WHERE id = ANY (all_targets) ORDER BY id FOR NO KEY UPDATE;
  END IF;

  IF has_keys THEN repeats := find_repeats(p_messages, p_routes, targets); END IF;

  RETURN QUERY
  WITH given AS MATERIALIZED (
    SELECT sent.*, nextval('messages_id_seq') AS id, wanted.audience, repeats ->> "eventId" AS first_event_id,
      CASE WHEN repeats ? "eventId" OR "sharesKey" THEN "repeatKey" || ' ' || wanted.audience ELSE "repeatKey" END AS repeat_key
    FROM jsonb_to_recordset(p_messages) AS sent (
      "eventId" text, event text, "repeatKey" text, "sharesKey" boolean, route integer, start integer, bytes integer,
      "publisherId" text, "ownId" text, traceparent text
    ), LATERAL (SELECT audience_of_route(p_routes -> route) AS audience) AS wanted
  ), stored AS (
    INSERT INTO messages (id, event_id, event, repeat_key, audience, publisher_id, own_id, traceparent, endpoint_ids, body, created_at)
    SELECT id, "eventId", event, repeat_key, audience, "publisherId", "ownId", traceparent,
      CASE WHEN "publisherId" IS NOT NULL THEN translate(targets ->> route, '[]', '{}')::integer[] END,
      CASE WHEN "publisherId" IS NOT NULL OR targets -> route <> '[]'
        THEN convert_from(substring(p_bodies FROM start + 1 FOR bytes), 'UTF8') END,
      p_now
    FROM given WHERE first_event_id IS NULL ORDER BY repeat_key COLLATE "C", id
  ), queued AS (
    INSERT INTO queue (endpoint_id, message_id, bytes, queued_at)
    SELECT endpoint_id, id, bytes, p_now FROM (
      SELECT target::integer AS endpoint_id, id, bytes, row_number() OVER () AS number
      FROM given, jsonb_array_elements(targets -> route) AS target WHERE first_event_id IS NULL
    ) AS numbered
    WHERE rest = '0' OR number <= 20000 OR number % 500 > 0 OR pg_sleep_for(rest) IS NOT NULL
  )
  SELECT id, first_event_id::text COLLATE "default", cardinality(all_targets), delivery_count FROM given ORDER BY id;
END $$;
