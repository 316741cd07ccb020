-- Up Migration

-- One row. Whoever changes repositories, projects or submissions raises the version first, which makes
-- such writers take turns and tells readers that what they cached is out of date.
CREATE TABLE catalogue (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  version bigint NOT NULL
);
INSERT INTO catalogue (version) VALUES (0);

CREATE TABLE repos (
  -- The compact key of the large tables. Callers see only id.
  no integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  id text COLLATE "C" NOT NULL UNIQUE,
  full_name text NOT NULL,
  -- full_name in lower case; null once GitHub has given the name to another repository.
  name_key text COLLATE "C" UNIQUE,
  github_id bigint UNIQUE,
  node_id text,
  availability text NOT NULL DEFAULT 'unfetched',
  description text,
  homepage text,
  language text,
  license text,
  topics text[] NOT NULL DEFAULT '{}',
  archived boolean NOT NULL DEFAULT false,
  stars integer,
  -- Added by an import, an admin or a service key, so every account sees it while it has no project.
  listed boolean NOT NULL,
  project_id text COLLATE "C" UNIQUE,
  project_slug text COLLATE "C" UNIQUE,
  project_type text,
  project_status text,
  category_code text COLLATE "C",
  -- The run that published the last change to what a filter reads; null until the next run.
  curation_run integer,
  created_at timestamptz NOT NULL,
  CHECK (num_nulls(project_id, project_slug, project_type, project_status) IN (0, 4)),
  CHECK (project_id IS NOT NULL OR category_code IS NULL)
) WITH (fillfactor = 80);

CREATE INDEX repos_unstamped ON repos (no) WHERE curation_run IS NULL;
CREATE INDEX repos_by_category ON repos (category_code) WHERE category_code IS NOT NULL;
CREATE INDEX repos_by_type ON repos (project_type);
CREATE INDEX repos_by_status ON repos (project_status);
-- New entries wait in a short list, which an import fills faster than it would the index.
CREATE INDEX repos_by_run ON repos USING gin (runs_of(full_name COLLATE "C")) WITH (gin_pending_list_limit = 256);

-- How many repositories there are of each kind that a filter can tell apart, under the column names of repos.
CREATE TABLE repo_counts (
  listed boolean NOT NULL,
  project_type text,
  project_status text,
  category_code text COLLATE "C",
  count integer NOT NULL,
  UNIQUE NULLS NOT DISTINCT (listed, project_type, project_status, category_code)
) WITH (fillfactor = 80);

-- Its argument selects the changed rows, each with a change of 1 or -1.
CREATE FUNCTION update_repo_counts() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
  EXECUTE format(
    'INSERT INTO repo_counts AS total
     SELECT listed, project_type, project_status, category_code, sum(change) FROM (%s) AS changed
     GROUP BY 1, 2, 3, 4 HAVING sum(change) <> 0
     ON CONFLICT (listed, project_type, project_status, category_code) DO UPDATE SET count = total.count + excluded.count',
    TG_ARGV[0]
  );
  RETURN NULL;
END $$;

CREATE TRIGGER repos_added AFTER INSERT ON repos REFERENCING NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION update_repo_counts('SELECT *, 1 AS change FROM added');
CREATE TRIGGER repos_removed AFTER DELETE ON repos REFERENCING OLD TABLE AS removed
  FOR EACH STATEMENT EXECUTE FUNCTION update_repo_counts('SELECT *, -1 AS change FROM removed');
CREATE TRIGGER repos_changed AFTER UPDATE ON repos REFERENCING OLD TABLE AS removed NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION update_repo_counts('SELECT *, 1 AS change FROM added UNION ALL SELECT *, -1 FROM removed');

CREATE FUNCTION clear_curation_run() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.curation_run := NULL;
  RETURN NEW;
END $$;

CREATE TRIGGER curation_changed BEFORE UPDATE ON repos FOR EACH ROW
WHEN (
  (OLD.listed, OLD.project_type, OLD.project_status, OLD.category_code)
  IS DISTINCT FROM (NEW.listed, NEW.project_type, NEW.project_status, NEW.category_code)
)
EXECUTE FUNCTION clear_curation_run();

CREATE TABLE submissions (
  account_id text COLLATE "C" NOT NULL,
  repo_no integer NOT NULL REFERENCES repos ON DELETE CASCADE,
  -- The run that published it; null until the next run.
  run_number integer,
  created_at timestamptz NOT NULL,
  PRIMARY KEY (account_id, repo_no)
);

CREATE INDEX submissions_by_repo ON submissions (repo_no);
CREATE INDEX submissions_unstamped ON submissions (repo_no) WHERE run_number IS NULL;

CREATE TABLE former_names (
  name_key text COLLATE "C" PRIMARY KEY,
  repo_no integer NOT NULL REFERENCES repos ON DELETE CASCADE
);

-- An imported repository can turn out to be a known one under another name. Its id then leads to that one.
CREATE TABLE merged_ids (
  id text COLLATE "C" PRIMARY KEY,
  repo_no integer NOT NULL REFERENCES repos
);

CREATE VIEW repo_ids AS
SELECT id, no AS repo_no FROM repos
UNION ALL
SELECT id, repo_no FROM merged_ids;
