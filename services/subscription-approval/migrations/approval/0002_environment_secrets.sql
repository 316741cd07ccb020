-- Up Migration

-- `sealed_secret_headers` goes to every environment in `upstreams`, as before, so each existing environment keeps the
-- headers that it has. One whose headers differ from production's is stored apart. There the release before neither
-- finds it, and sends it production's, nor erases it with an edit.
ALTER TABLE apis
  -- [{environment, url, guarded}]
  ADD COLUMN separate_upstreams jsonb NOT NULL DEFAULT '[]',
  -- {environment: {names, sealed}}
  ADD COLUMN separate_secret_headers jsonb NOT NULL DEFAULT '{}';
