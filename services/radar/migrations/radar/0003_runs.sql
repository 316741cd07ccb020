-- Up Migration

-- About one row a day, kept for good: rows and subscriptions refer to these numbers.
CREATE TABLE runs (
  id text COLLATE "C" PRIMARY KEY,
  number integer NOT NULL UNIQUE,
  trigger text NOT NULL,
  status text NOT NULL DEFAULT 'running',
  stage text NOT NULL DEFAULT 'waiting',
  day date,
  -- Of the present stage.
  failures integer NOT NULL DEFAULT 0,
  done integer NOT NULL DEFAULT 0,
  total integer NOT NULL DEFAULT 0,
  -- Collection has dealt with every repository up to this one.
  collected_through integer NOT NULL DEFAULT 0,
  -- GitHub failed for some repositories, so a further run today may fill their day.
  missed_samples boolean NOT NULL DEFAULT false,
  sampled integer NOT NULL DEFAULT 0,
  unavailable integer NOT NULL DEFAULT 0,
  published_rows bigint NOT NULL DEFAULT 0,
  errors jsonb NOT NULL DEFAULT '[]',
  resumes_at timestamptz,
  created_at timestamptz NOT NULL,
  finished_at timestamptz
);

CREATE INDEX runs_unfinished ON runs (number) WHERE status = 'running';
