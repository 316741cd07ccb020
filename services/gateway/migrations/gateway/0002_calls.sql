-- Up Migration

-- Changes that are committed, and that the replicas may not have heard of yet.
CREATE TABLE pending_changes (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  subjects jsonb NOT NULL
);

-- The projection of the approval service. Deleted APIs and ended grants stay: their versions outrank old events.
CREATE TABLE published_apis (
  id text COLLATE "C" PRIMARY KEY,
  version integer NOT NULL,
  deleted boolean NOT NULL,
  -- Not unique: when a slug passes from one API to another, their events may come in either order.
  slug text COLLATE "C" NOT NULL,
  name text NOT NULL,
  state jsonb NOT NULL,
  applied_at timestamptz NOT NULL DEFAULT clock_timestamp()
);

CREATE INDEX published_apis_by_slug ON published_apis (slug);

CREATE TABLE grants (
  id text COLLATE "C" PRIMARY KEY,
  version integer NOT NULL,
  api_id text COLLATE "C" NOT NULL,
  key_id text COLLATE "C" NOT NULL,
  status text NOT NULL,
  start_date date NOT NULL,
  end_date date NOT NULL,
  daily_quota integer,
  count_epoch integer NOT NULL
);

CREATE INDEX grants_by_key ON grants (key_id);

-- Has its one row once a whole snapshot has been read.
CREATE TABLE projection_snapshot (
  complete boolean PRIMARY KEY DEFAULT true CHECK (complete)
);

CREATE TABLE call_log (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  -- When the call arrived, in milliseconds since the epoch.
  time_ms bigint NOT NULL,
  duration_us bigint NOT NULL,
  bytes bigint NOT NULL,
  status smallint NOT NULL,
  request_id text NOT NULL,
  key_id text COLLATE "C",
  api_id text COLLATE "C" NOT NULL,
  grant_id text COLLATE "C",
  environment text COLLATE "C" NOT NULL,
  method text NOT NULL,
  path text NOT NULL
);

CREATE INDEX call_log_by_grant ON call_log (grant_id, environment, time_ms, id) WHERE grant_id IS NOT NULL;

-- Kept for good. '' stands for no key, no grant, or Sluice's own routes in place of an API.
CREATE TABLE daily_statistics (
  date date NOT NULL,
  key_id text COLLATE "C" NOT NULL,
  api_id text COLLATE "C" NOT NULL,
  grant_id text COLLATE "C" NOT NULL,
  environment text COLLATE "C" NOT NULL,
  calls bigint NOT NULL,
  successes bigint NOT NULL,
  bytes bigint NOT NULL,
  duration_us bigint NOT NULL,
  PRIMARY KEY (key_id, date, api_id, grant_id, environment)
) WITH (fillfactor = 80);

CREATE INDEX daily_statistics_by_date ON daily_statistics (date);
CREATE INDEX daily_statistics_by_api ON daily_statistics (api_id, date);
CREATE INDEX daily_statistics_by_grant ON daily_statistics (grant_id, date) WHERE grant_id <> '';

-- The same figures without keys and grants, so that charts of an API or the platform do not grow with the keys.
CREATE TABLE daily_api_statistics (
  date date NOT NULL,
  api_id text COLLATE "C" NOT NULL,
  environment text COLLATE "C" NOT NULL,
  calls bigint NOT NULL,
  successes bigint NOT NULL,
  bytes bigint NOT NULL,
  duration_us bigint NOT NULL,
  PRIMARY KEY (api_id, date, environment)
) WITH (fillfactor = 80);

CREATE INDEX daily_api_statistics_by_date ON daily_api_statistics (date);

-- And without APIs.
CREATE TABLE daily_platform_statistics (
  date date NOT NULL,
  environment text COLLATE "C" NOT NULL,
  calls bigint NOT NULL,
  successes bigint NOT NULL,
  bytes bigint NOT NULL,
  duration_us bigint NOT NULL,
  PRIMARY KEY (date, environment)
) WITH (fillfactor = 50);

CREATE FUNCTION magnitude_of(calls bigint) RETURNS smallint LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN floor(2 * ln(calls::float8 + 1));

-- The calls of each key and each API, from which the busiest are found.
CREATE TABLE daily_call_counts (
  kind text COLLATE "C" NOT NULL CHECK (kind IN ('key', 'api')),
  id text COLLATE "C" NOT NULL,
  date date NOT NULL,
  environment text COLLATE "C" NOT NULL,
  calls bigint NOT NULL,
  -- Indexed in place of calls, so that most updates touch no index.
  magnitude smallint NOT NULL GENERATED ALWAYS AS (magnitude_of(calls)) STORED,
  PRIMARY KEY (kind, id, date, environment)
) WITH (fillfactor = 80);

CREATE INDEX daily_call_counts_by_magnitude ON daily_call_counts (kind, date, environment, magnitude);

-- The record from which the counter store gets its day counts back.
CREATE TABLE day_counts (
  day date NOT NULL,
  name text COLLATE "C" NOT NULL,
  count bigint NOT NULL,
  PRIMARY KEY (day, name)
) WITH (fillfactor = 80);

-- What a replica adds to daily_statistics or day_counts in a second, as one row of parallel arrays. Folding
-- many seconds at once updates a busy key's rows once instead of every second. Readers fold first.
CREATE TABLE statistics_journal (
  dates date[] NOT NULL,
  key_ids text[] NOT NULL,
  api_ids text[] NOT NULL,
  grant_ids text[] NOT NULL,
  environments text[] NOT NULL,
  calls bigint[] NOT NULL,
  successes bigint[] NOT NULL,
  bytes bigint[] NOT NULL,
  durations_us bigint[] NOT NULL
);

CREATE TABLE count_journal (
  day date NOT NULL,
  names text[] NOT NULL,
  counts bigint[] NOT NULL
);

-- These rows live for seconds, so compressing them is wasted work.
ALTER TABLE statistics_journal
  ALTER dates SET STORAGE EXTERNAL,
  ALTER key_ids SET STORAGE EXTERNAL,
  ALTER api_ids SET STORAGE EXTERNAL,
  ALTER grant_ids SET STORAGE EXTERNAL,
  ALTER environments SET STORAGE EXTERNAL,
  ALTER calls SET STORAGE EXTERNAL,
  ALTER successes SET STORAGE EXTERNAL,
  ALTER bytes SET STORAGE EXTERNAL,
  ALTER durations_us SET STORAGE EXTERNAL;
ALTER TABLE count_journal ALTER names SET STORAGE EXTERNAL, ALTER counts SET STORAGE EXTERNAL;

-- The last batch that each gateway process wrote, so that one sent again after a lost answer counts once.
CREATE TABLE usage_writers (
  id text COLLATE "C" PRIMARY KEY,
  batch_number bigint NOT NULL,
  written_at timestamptz NOT NULL DEFAULT now()
);
