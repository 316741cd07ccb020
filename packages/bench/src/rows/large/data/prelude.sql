-- Shared by the parts of the synthetic data set. `large.divisor` is 1 for all of it and 10 for a tenth.
SET TimeZone = 'UTC';
SET synchronous_commit = off;
SET jit = off;
SET work_mem = '256MB';
SET maintenance_work_mem = '512MB';

CREATE OR REPLACE FUNCTION pg_temp.sized(count integer) RETURNS integer LANGUAGE plpgsql IMMUTABLE
AS $$ BEGIN RETURN count / current_setting('large.divisor')::integer; END $$;

-- As long as a real id, and before every real one.
CREATE OR REPLACE FUNCTION pg_temp.id(prefix text, n bigint) RETURNS text LANGUAGE sql IMMUTABLE
AS $$ SELECT prefix || '_' || lpad(n::text, 32, '0') $$;

-- A word of 4 to 8 letters, without q, x and z.
CREATE OR REPLACE FUNCTION pg_temp.word(n bigint) RETURNS text LANGUAGE sql IMMUTABLE
AS $$ SELECT translate(left(md5(n::text), 4 + (n % 5)::integer), '0123456789abcdef',
  CASE n % 3 WHEN 0 THEN 'aeioubcdfghlmnrs' WHEN 1 THEN 'aeioutnrsklpvwyj' ELSE 'aeiottnrshldmcpg' END) $$;

-- The nth of `count` rows that were made evenly over `span`, up to now.
CREATE OR REPLACE FUNCTION pg_temp.made_at(n bigint, count bigint, span interval) RETURNS timestamptz LANGUAGE sql STABLE
AS $$ SELECT date_trunc('milliseconds', now() - span * (1 - n::float8 / count)) $$;
