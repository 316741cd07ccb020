ALTER TABLE api_keys ADD COLUMN version integer NOT NULL DEFAULT 1;

CREATE FUNCTION raise_version() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.version := OLD.version + 1;
  RETURN NEW;
END $$;

-- A trigger, so that an edit by a replica of the release before counts too.
CREATE TRIGGER raise_version BEFORE UPDATE ON api_keys FOR EACH ROW
WHEN (OLD.* IS DISTINCT FROM NEW.*)
EXECUTE FUNCTION raise_version();
