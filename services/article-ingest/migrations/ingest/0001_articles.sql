-- Up Migration
CREATE TABLE ingest_keys (
  id text COLLATE "C" PRIMARY KEY,
  name text NOT NULL,
  sealed_secret text NOT NULL,
  previous_sealed_secret text,
  previous_secret_expires_at timestamptz,
  per_minute integer NOT NULL,
  -- The requests of the last minute, as [milliseconds since 1970, count] for each second that had any.
  recent_use jsonb NOT NULL DEFAULT '[]',
  created_at timestamptz NOT NULL,
  last_used_at timestamptz,
  revoked_at timestamptz
) WITH (fillfactor = 50);

-- Keys and articles are never deleted, so the tables below do without foreign keys and their cost per row.

CREATE TABLE nonces (
  key_id text COLLATE "C" NOT NULL,
  nonce text COLLATE "C" NOT NULL,
  spent_at timestamptz NOT NULL,
  PRIMARY KEY (key_id, nonce)
);
CREATE INDEX nonces_by_age ON nonces (spent_at);

CREATE TABLE accepted_events (
  key_id text COLLATE "C" NOT NULL,
  event_id text COLLATE "C" NOT NULL,
  articles_digest text NOT NULL,
  created integer NOT NULL,
  updated integer NOT NULL,
  duplicate integer NOT NULL,
  accepted_at timestamptz NOT NULL,
  PRIMARY KEY (key_id, event_id)
);
CREATE INDEX accepted_events_by_age ON accepted_events (accepted_at);

-- Kept for good: they are the product's data.
CREATE TABLE articles (
  id text COLLATE "C" PRIMARY KEY,
  -- The key that first sent the article, and the newest sent_at under which that key has sent it.
  owner_key_id text COLLATE "C" NOT NULL,
  owner_sent_at timestamptz NOT NULL,
  source text COLLATE "C" NOT NULL,
  external_id text,
  title text NOT NULL,
  url text NOT NULL,
  description text,
  author_id text,
  author_name text,
  account_id text COLLATE "C" NOT NULL,
  account_name text NOT NULL,
  published_at timestamptz,
  discovered_at timestamptz NOT NULL,
  cover_url text,
  language text,
  -- JSON text as it was sent. jsonb would refuse an escaped NUL and reorder the keys.
  extra text,
  -- Title and description with case and width folded. A new text takes a new position in the search index.
  search_text text COLLATE "C" NOT NULL,
  search_position bigint NOT NULL
) WITH (toast_tuple_target = 8160, fillfactor = 90);
CREATE SEQUENCE search_positions MINVALUE 0 OWNED BY articles.search_position;
CREATE INDEX articles_by_discovery ON articles (discovered_at, id);
CREATE INDEX articles_by_source ON articles (source, discovered_at, id);
CREATE INDEX articles_by_account ON articles (account_id, discovered_at, id);
CREATE INDEX articles_by_search_position ON articles (search_position);

-- Every external id and normalised URL that an article has been seen under.
CREATE TABLE article_identities (
  -- The first half of the name's SHA-256, since a name can be too long to index.
  digest uuid PRIMARY KEY,
  name text NOT NULL,
  article_id text COLLATE "C" NOT NULL
);

-- The search index. It derives from articles: emptied, these two tables fill again by themselves.
CREATE TABLE search_segments (
  segment integer PRIMARY KEY,
  slice_count integer NOT NULL,
  -- None of its articles was discovered later, now or in future: that time only ever moves back.
  newest_at timestamptz NOT NULL
);

CREATE TABLE search_slices (
  segment integer NOT NULL,
  slice integer NOT NULL,
  bits varbit NOT NULL,
  PRIMARY KEY (segment, slice)
);
