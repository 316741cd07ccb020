-- Up Migration

-- With the account in it, a pass steps over the endpoints of those that it takes nothing from.
DROP INDEX endpoints_waiting;
CREATE INDEX endpoints_waiting ON endpoints ((CASE WHEN customer_id IS NULL THEN '' ELSE account_id END), account_id, id) WHERE waiting;

-- No release calls these.
DROP FUNCTION IF EXISTS waiting_groups(jsonb);
