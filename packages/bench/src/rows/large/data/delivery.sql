-- Every subscription with a queue is disabled, and no event has a type that the others want, so nothing is sent.
-- The first has a tenth of the queue and of the history.

INSERT INTO delivery.endpoints (account_id, url, sealed_signing_key, enabled, disabled_reason, strikes, gets_articles)
SELECT pg_temp.id('acc', CASE WHEN n <= 10 THEN 1 ELSE n / 2 END), 'https://' || pg_temp.word(n) || '.invalid/pushes',
  current_setting('large.sealed_signing_key'), n > pg_temp.sized(1000),
  CASE WHEN n BETWEEN 11 AND 20 THEN 'too_many_failures' END, CASE WHEN n BETWEEN 11 AND 20 THEN 5 ELSE 0 END, false
FROM generate_series(1, pg_temp.sized(10000)) AS n;

INSERT INTO delivery.subscriptions (id, endpoint_id, account_id, name, callback_url, api_key_id, signing_key_prefix, event_types, created_at)
SELECT pg_temp.id('sub', id), id, account_id, CASE WHEN id BETWEEN 101 AND 110 THEN 'quartz' ELSE pg_temp.word(id) END || ' feed', url,
  replace(account_id, 'acc', 'key'), '000001', ARRAY['synthetic.' || id], now()
FROM delivery.endpoints;

INSERT INTO delivery.messages (event_id, event, body, created_at)
SELECT pg_temp.id('evt', n), 'synthetic.made', json_build_object('event', 'synthetic.made', 'data', repeat(md5(n::text), 8))::text,
  pg_temp.made_at(n, pg_temp.sized(200000), '20 days')
FROM generate_series(1, pg_temp.sized(200000)) AS n;

CREATE TEMPORARY VIEW sent AS
SELECT id, created_at, octet_length(body) AS bytes,
  CASE WHEN copy = 0 THEN 1 ELSE (id * 9 + copy) % (pg_temp.sized(1000) - 1) + 2 END AS endpoint_id
FROM delivery.messages, generate_series(0, 9) AS copy;

INSERT INTO delivery.deliveries (message_id, finished_at, endpoint_id, attempts, status, attempt_log)
SELECT id, created_at, endpoint_id, 0, CASE WHEN id <= 100 THEN 'failed' ELSE 'delivered' END, '[]'
FROM sent WHERE id <= pg_temp.sized(100000) ORDER BY id;

INSERT INTO delivery.queue (message_id, queued_at, endpoint_id, bytes)
SELECT id, created_at, endpoint_id, bytes FROM sent WHERE id > pg_temp.sized(100000) ORDER BY id;

INSERT INTO delivery.dead_letters
SELECT pg_temp.id('dead', n), 'account.changed', convert_to(json_build_object(
  'id', pg_temp.id('evt', n), 'type', 'account.changed', 'occurredAt', '2026-01-01T00:00:00.000Z',
  'data', json_build_object('accountId', pg_temp.id('acc', n + 500), 'version', 1, 'role', 'user', 'disabled', false)
)::text, 'UTF8'), 'A synthetic fault', now()
FROM generate_series(1, pg_temp.sized(10000)) AS n;

DROP VIEW sent;
