-- An article is four of 20,011 phrases, in English-like words or in ideographs, the first ones far more often than the last.
SELECT setseed(0.5);

CREATE TEMPORARY TABLE phrases AS
SELECT n, chinese, CASE WHEN chinese
  THEN (SELECT string_agg(chr(19968 + floor(3000 ^ random())::integer), '') FROM generate_series(1, 24) WHERE n >= 0)
  ELSE (SELECT string_agg(pg_temp.word(floor(30000 ^ random())::integer), ' ') FROM generate_series(1, 6) WHERE n >= 0) || ' '
END AS text
FROM generate_series(0, 20010) AS n, unnest('{true,false}'::boolean[]) AS chinese;
ANALYZE phrases;

INSERT INTO ingest.articles (id, owner_key_id, owner_sent_at, source, title, url, description, account_id, account_name,
  published_at, discovered_at, search_text, search_position)
SELECT pg_temp.id('art', article), pg_temp.id('ink', 1), at, CASE WHEN article <= 10 THEN 'closed' ELSE 'source-' || article % 8 END,
  title, 'https://news.example/articles/' || article, description, 'account-' || article % 1000, 'Account ' || article % 1000,
  at, at, title || E'\n' || description, article - 1
FROM generate_series(1::bigint, pg_temp.sized(1000000)) AS article
JOIN phrases AS one ON one.n = article % 20011 AND one.chinese = (article % 2 = 0)
JOIN phrases AS two ON two.n = article * 7 % 19997 AND two.chinese = one.chinese
JOIN phrases AS three ON three.n = article * 11 % 19993 AND three.chinese = one.chinese
JOIN phrases AS four ON four.n = article * 13 % 19991 AND four.chinese = one.chinese,
LATERAL (
  SELECT pg_temp.made_at(article, pg_temp.sized(1000000), '700 days') AS at, two.text || three.text || four.text AS description,
    one.text || CASE WHEN article % (pg_temp.sized(1000000) / 10) = 1 THEN ' quartz 水闸' WHEN article % 500 = 2 THEN ' zinc' WHEN article % 4 = 3 THEN ' news' ELSE '' END AS title
) AS made
ORDER BY article;
SELECT setval('ingest.search_positions', pg_temp.sized(1000000) - 1);

INSERT INTO ingest.article_identities
SELECT left(encode(sha256(convert_to(url, 'UTF8')), 'hex'), 32)::uuid, url, id FROM ingest.articles ORDER BY 1;

INSERT INTO ingest.accepted_events
SELECT pg_temp.id('ink', 1), pg_temp.id('event', n), md5(n::text), 10, 0, 0, pg_temp.made_at(n, pg_temp.sized(100000), '6 days')
FROM generate_series(1, pg_temp.sized(100000)) AS n;

DROP TABLE phrases;
