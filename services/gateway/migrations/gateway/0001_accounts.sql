-- Up Migration

-- Accounts and keys are never deleted: subscriptions, call logs and the audit log name them by id.
CREATE TABLE accounts (
  id text COLLATE "C" PRIMARY KEY,
  email text NOT NULL UNIQUE CHECK (email = lower(email)),
  name text NOT NULL,
  role text NOT NULL DEFAULT 'user' CHECK (role IN ('user', 'admin')),
  disabled boolean NOT NULL DEFAULT false,
  -- Rises with every change, so that consumers of account.changed can ignore an older event.
  version integer NOT NULL DEFAULT 1,
  email_verified boolean NOT NULL DEFAULT false,
  image text,
  created_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX accounts_admins ON accounts (id) WHERE role = 'admin';
CREATE INDEX accounts_disabled ON accounts (id) WHERE disabled;
CREATE INDEX accounts_by_run ON accounts USING gin (runs_of(email || ' ' || name)) WITH (fastupdate = off);

CREATE TABLE api_keys (
  id text COLLATE "C" PRIMARY KEY,
  account_id text COLLATE "C" NOT NULL REFERENCES accounts,
  name text NOT NULL,
  prefix text NOT NULL,
  -- The hex SHA-256 of the current secret.
  key_hash text COLLATE "C" NOT NULL,
  scopes text[] NOT NULL,
  tier text NOT NULL CHECK (tier IN ('user', 'service')),
  per_minute integer NOT NULL CHECK (per_minute > 0),
  per_day integer NOT NULL CHECK (per_day > 0),
  expires_at timestamptz,
  revoked_at timestamptz,
  rotated_at timestamptz,
  -- The account that made the key; null when Sluice did.
  created_by text COLLATE "C",
  created_at timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX api_keys_by_account ON api_keys (account_id, id);
CREATE INDEX api_keys_revoked ON api_keys (id) WHERE revoked_at IS NOT NULL;
CREATE INDEX api_keys_by_expiry ON api_keys (expires_at) WHERE expires_at IS NOT NULL AND revoked_at IS NULL;
CREATE INDEX api_keys_by_run ON api_keys USING gin (runs_of(name || ' ' || prefix)) WITH (fastupdate = off);

-- One row, so that the summary need not count every account and key.
CREATE TABLE totals (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  accounts integer NOT NULL,
  unrevoked_keys integer NOT NULL
);
INSERT INTO totals (accounts, unrevoked_keys) VALUES (0, 0);

CREATE FUNCTION update_totals() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
  IF TG_TABLE_NAME = 'accounts' THEN
    UPDATE totals SET accounts = accounts + (SELECT count(*) FROM added);
  ELSIF TG_OP = 'INSERT' THEN
    UPDATE totals SET unrevoked_keys = unrevoked_keys + (SELECT count(*) FROM added WHERE revoked_at IS NULL);
  ELSE
    UPDATE totals SET unrevoked_keys = unrevoked_keys + num_nulls(NEW.revoked_at) - num_nulls(OLD.revoked_at);
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER accounts_added AFTER INSERT ON accounts REFERENCING NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION update_totals();
CREATE TRIGGER keys_added AFTER INSERT ON api_keys REFERENCING NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION update_totals();
CREATE TRIGGER key_revoked AFTER UPDATE OF revoked_at ON api_keys
  FOR EACH ROW EXECUTE FUNCTION update_totals();

-- Every secret that a key has ever had, kept so that an old one answers key_revoked.
CREATE TABLE key_secrets (
  key_hash text COLLATE "C" PRIMARY KEY,
  key_id text COLLATE "C" NOT NULL REFERENCES api_keys,
  -- Null for the current secret.
  valid_until timestamptz
);

CREATE INDEX key_secrets_by_key ON key_secrets (key_id);

-- How an account proves itself: a password hash, or an OIDC issuer and subject.
CREATE TABLE identities (
  id text COLLATE "C" PRIMARY KEY,
  account_id text COLLATE "C" NOT NULL REFERENCES accounts,
  provider text NOT NULL,
  subject text NOT NULL,
  password_hash text,
  created_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (provider, subject)
);

CREATE INDEX identities_by_account ON identities (account_id);

-- The cookie is the token signed with a key from SLUICE_SECRET, so these rows alone sign nobody in.
CREATE TABLE sign_ins (
  id text COLLATE "C" PRIMARY KEY,
  account_id text COLLATE "C" NOT NULL REFERENCES accounts,
  token text NOT NULL UNIQUE,
  ip_address text,
  user_agent text,
  expires_at timestamptz NOT NULL,
  created_at timestamptz NOT NULL,
  updated_at timestamptz NOT NULL
);

CREATE INDEX sign_ins_by_account ON sign_ins (account_id);

-- OIDC sign-ins that have left for the provider and not yet come back.
CREATE TABLE sign_in_states (
  id text COLLATE "C" PRIMARY KEY,
  identifier text NOT NULL,
  value text NOT NULL,
  expires_at timestamptz NOT NULL,
  created_at timestamptz NOT NULL,
  updated_at timestamptz NOT NULL
);

CREATE INDEX sign_in_states_by_identifier ON sign_in_states (identifier);

CREATE TABLE sign_in_attempts (
  bucket text COLLATE "C" PRIMARY KEY,
  attempts integer NOT NULL,
  window_ends_at timestamptz NOT NULL
);

CREATE TABLE audit_entries (
  -- The id of the event, which sorts by time and makes a second delivery harmless.
  id text COLLATE "C" PRIMARY KEY,
  occurred_at timestamptz NOT NULL,
  request_id text,
  actor_account_id text COLLATE "C",
  actor_key_id text COLLATE "C",
  action text COLLATE "C" NOT NULL,
  subject_type text COLLATE "C" NOT NULL,
  subject_id text COLLATE "C" NOT NULL,
  -- JSON as text, since jsonb refuses some strings that JSON allows.
  changes text NOT NULL
);

CREATE INDEX audit_entries_by_time ON audit_entries (occurred_at, id);
CREATE INDEX audit_entries_by_actor ON audit_entries (actor_account_id, occurred_at, id);
CREATE INDEX audit_entries_by_action ON audit_entries (action, occurred_at, id);
CREATE INDEX audit_entries_by_subject_type ON audit_entries (subject_type, occurred_at, id);
CREATE INDEX audit_entries_by_subject ON audit_entries (subject_id, occurred_at, id);
