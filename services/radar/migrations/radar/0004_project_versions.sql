ALTER TABLE repos ADD COLUMN project_version integer NOT NULL DEFAULT 1;

CREATE FUNCTION raise_project_version() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.project_version := OLD.project_version + 1;
  RETURN NEW;
END $$;

-- A trigger, so that an import and a replica of the release before count too. What GitHub says is no edit.
CREATE TRIGGER raise_project_version BEFORE UPDATE ON repos FOR EACH ROW
WHEN (
  OLD.project_id = NEW.project_id AND
  (OLD.project_type, OLD.project_status, OLD.category_code)
  IS DISTINCT FROM (NEW.project_type, NEW.project_status, NEW.category_code)
)
EXECUTE FUNCTION raise_project_version();
