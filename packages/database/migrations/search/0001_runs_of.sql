-- Up Migration

-- Every run of three characters, in lower case. Those of a part of a text are among those of the text.
CREATE FUNCTION runs_of(words text) RETURNS text[] LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE COST 1000 AS $$
DECLARE
  folded text := lower(words);
BEGIN
  RETURN ARRAY(SELECT substr(folded, start, 3) FROM generate_series(1, length(folded) - 2) AS start);
END $$;
