-- Up Migration

-- Subscriptions made before this instant are owed the run. The release before leaves it null.
ALTER TABLE runs ADD announced_at timestamptz;

-- How far the ingest service's list of changes has been compared with what was queued. One row.
CREATE TABLE article_position (
  checked_through bigint NOT NULL,
  -- Nobody subscribed to articles when the event of this instant came, so none until then is owed.
  unwanted_through timestamptz
);

INSERT INTO article_position VALUES (0, NULL);

-- The endpoints of one route: `{endpointId}`, or `{patterns, accountId?}` for the subscribers of a type. A route for
-- articles may have `subscribedBy`, which leaves out the subscriptions made after that instant.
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
        AND created_at <= coalesce((p_route ->> 'subscribedBy')::timestamptz, 'infinity')
    );
  END IF;
  RETURN ARRAY(SELECT endpoint_id FROM subscriptions WHERE event_types && patterns);
END $$;
