-- Up Migration
-- Tells this schema from its namesake in another deployment. A backup carries it along.
CREATE TABLE schema_id (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  id bigint NOT NULL
);

-- An older schema takes its id from the microsecond of its creation, so that its older backups get the same one.
INSERT INTO schema_id (id)
SELECT ('x1' || left(md5(
  CASE WHEN run_on = localtimestamp THEN gen_random_uuid()::text ELSE to_char(run_on, 'YYYYMMDDHH24MISSUS') END
), 12))::bit(52)::bigint
FROM migrations_host WHERE name = '0001_platform_secret';
