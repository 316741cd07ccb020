-- Up Migration

CREATE TABLE teams (
  id text COLLATE "C" PRIMARY KEY,
  name text NOT NULL,
  member_ids text[] NOT NULL,
  upstream_cidrs text[] NOT NULL,
  created_at timestamptz NOT NULL
);
CREATE INDEX teams_by_member ON teams USING gin (member_ids);

-- A deleted API keeps its row: old requests name it, and its version outranks late events at the gateway.
CREATE TABLE apis (
  id text COLLATE "C" PRIMARY KEY,
  version integer NOT NULL,
  slug text COLLATE "C" NOT NULL,
  name text NOT NULL,
  description text NOT NULL,
  access text NOT NULL CHECK (access IN ('open', 'key', 'approval')),
  team_id text COLLATE "C" REFERENCES teams ON DELETE SET NULL,
  owner_ids text[] NOT NULL,
  -- [{environment, url, guarded}]
  upstreams jsonb NOT NULL,
  timeout_ms integer NOT NULL,
  sealed_secret_headers text,
  secret_header_names text[] NOT NULL,
  cors_origins text[] NOT NULL,
  created_at timestamptz NOT NULL,
  updated_at timestamptz NOT NULL,
  deleted_at timestamptz
);
CREATE UNIQUE INDEX apis_one_slug ON apis (slug) WHERE deleted_at IS NULL;
CREATE INDEX apis_by_access ON apis (access, id) WHERE deleted_at IS NULL;
CREATE INDEX apis_by_team ON apis (team_id, id);
CREATE INDEX apis_by_owner ON apis USING gin (owner_ids);

-- An API's folded words, and every run of two or three characters in them.
CREATE TABLE api_search_entries (
  api_id text COLLATE "C" PRIMARY KEY REFERENCES apis,
  text text COLLATE "C" NOT NULL,
  runs text[] COLLATE "C" NOT NULL
);
CREATE INDEX api_search_entries_by_run ON api_search_entries USING gin (runs) WITH (fastupdate = off);

-- Text, since jsonb would reorder the document's paths and properties.
CREATE TABLE api_documents (
  api_id text COLLATE "C" PRIMARY KEY REFERENCES apis,
  json text NOT NULL
);

-- Subscriptions and requests are kept for good: they are the record of who was allowed to call what.
CREATE TABLE access_subscriptions (
  id text COLLATE "C" PRIMARY KEY,
  version integer NOT NULL,
  api_id text COLLATE "C" NOT NULL REFERENCES apis,
  key_id text COLLATE "C" NOT NULL,
  account_id text COLLATE "C" NOT NULL,
  status text NOT NULL CHECK (status IN ('pending', 'active', 'expired', 'unsubscribed', 'frozen')),
  permanent boolean NOT NULL,
  start_date date NOT NULL,
  end_date date NOT NULL CHECK (end_date >= start_date),
  daily_quota integer CHECK (daily_quota > 0),
  count_epoch integer NOT NULL,
  -- The nearest reminder, in days, that was sent for this end date.
  reminded_level integer,
  created_at timestamptz NOT NULL,
  updated_at timestamptz NOT NULL
);
CREATE UNIQUE INDEX access_subscriptions_one_live ON access_subscriptions (key_id, api_id)
  WHERE status IN ('pending', 'active', 'frozen');
CREATE INDEX access_subscriptions_by_account ON access_subscriptions (account_id, id);
CREATE INDEX access_subscriptions_by_api ON access_subscriptions (api_id, id);
CREATE INDEX access_subscriptions_by_key ON access_subscriptions (key_id, id);
CREATE INDEX access_subscriptions_by_status ON access_subscriptions (status, id);
-- Expired rows are the oldest, so a newest-first scan of the table would reach them last.
CREATE INDEX access_subscriptions_expired ON access_subscriptions (id) WHERE status = 'expired';
CREATE INDEX access_subscriptions_by_end ON access_subscriptions (status, end_date);

CREATE TABLE access_requests (
  id text COLLATE "C" PRIMARY KEY,
  api_id text COLLATE "C" NOT NULL REFERENCES apis,
  key_id text COLLATE "C" NOT NULL,
  account_id text COLLATE "C" NOT NULL,
  status text NOT NULL CHECK (status IN ('process', 'pass', 'reject', 'stop', 'revoke')),
  reason text NOT NULL,
  permanent boolean NOT NULL,
  start_date date NOT NULL,
  end_date date NOT NULL CHECK (end_date >= start_date),
  daily_quota integer CHECK (daily_quota > 0),
  approved_daily_quota integer CHECK (approved_daily_quota > 0),
  subscription_id text COLLATE "C" REFERENCES access_subscriptions,
  comment text,
  decided_by text COLLATE "C",
  decided_at timestamptz,
  created_at timestamptz NOT NULL
);
CREATE UNIQUE INDEX access_requests_one_open ON access_requests (key_id, api_id) WHERE status = 'process';
CREATE INDEX access_requests_by_account ON access_requests (account_id, id);
CREATE INDEX access_requests_by_api ON access_requests (api_id, id);
CREATE INDEX access_requests_by_key ON access_requests (key_id, id);
CREATE INDEX access_requests_by_status ON access_requests (status, id);

CREATE TABLE notifications (
  id text COLLATE "C" PRIMARY KEY,
  account_id text COLLATE "C" NOT NULL,
  kind text NOT NULL,
  "values" jsonb NOT NULL,
  -- The event that caused it, so that a repeated event makes no second notification.
  event_id text COLLATE "C" UNIQUE,
  read_at timestamptz,
  created_at timestamptz NOT NULL
);
CREATE INDEX notifications_by_account ON notifications (account_id, id);
CREATE INDEX notifications_unread ON notifications (account_id, id) WHERE read_at IS NULL;
CREATE INDEX notifications_by_age ON notifications (created_at);
