-- Revision 1

-- The ranges of the index `endpoints_waiting` that a pass may take from, so that it reads no endpoint of an account that
-- has no room. A range is a group and the account ids from `low` up to, but not including, `high`. The group is '' for
-- the endpoints of no customer, and otherwise their backend.
CREATE OR REPLACE FUNCTION waiting_ranges(p_claims jsonb) RETURNS TABLE (name text, low text, high text)
LANGUAGE plpgsql STABLE AS $$
DECLARE
  others_have_room boolean := (p_claims -> 'otherAccounts')::integer > 0;
  unlike_others text;
BEGIN
  name := '';
  low := '';
  FOR unlike_others IN
    SELECT key FROM jsonb_each(p_claims -> 'byAccount') WHERE (value::integer > 0) <> others_have_room ORDER BY key COLLATE "C"
  LOOP
    IF others_have_room THEN
      high := unlike_others;
    ELSE
      low := unlike_others;
      high := unlike_others || chr(1);
    END IF;
    RETURN NEXT;
    low := unlike_others || chr(1);
  END LOOP;
  high := chr(1114111);
  IF others_have_room THEN RETURN NEXT; END IF;

  LOOP
    SELECT account_id INTO name FROM endpoints
    WHERE waiting AND CASE WHEN customer_id IS NULL THEN '' ELSE account_id END > name
    ORDER BY CASE WHEN customer_id IS NULL THEN '' ELSE account_id END LIMIT 1;
    EXIT WHEN NOT FOUND;
    low := name;
    high := name || chr(1);
    IF coalesce(p_claims -> 'byAccount' -> name, p_claims -> 'otherAccounts')::integer > 0 THEN RETURN NEXT; END IF;
  END LOOP;
END $$;
