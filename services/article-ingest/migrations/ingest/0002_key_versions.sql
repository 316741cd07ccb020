ALTER TABLE ingest_keys ADD COLUMN version integer NOT NULL DEFAULT 1;

CREATE FUNCTION raise_version() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.version := OLD.version + 1;
  RETURN NEW;
END $$;

-- A trigger, so that an edit by a replica of the release before counts too. Use of the key is no edit.
CREATE TRIGGER raise_version BEFORE UPDATE ON ingest_keys FOR EACH ROW
WHEN (
  (OLD.name, OLD.per_minute, OLD.sealed_secret, OLD.revoked_at) IS DISTINCT FROM
  (NEW.name, NEW.per_minute, NEW.sealed_secret, NEW.revoked_at)
)
EXECUTE FUNCTION raise_version();
