-- Each repository has 170 days, 24 weeks and 6 months, all closed and published.

INSERT INTO radar.runs (id, number, trigger, status, stage, day, created_at, finished_at)
SELECT pg_temp.id('run', n), n, 'schedule', 'completed', 'done', current_date - 171 + n, at, at
FROM generate_series(1, 170) AS n, pg_temp.made_at(n, 170, '170 days') AS at;

-- Two in seven have no project.
INSERT INTO radar.repos (id, full_name, name_key, availability, description, language, stars, listed, project_id, project_slug,
  project_type, project_status, category_code, curation_run, created_at)
SELECT pg_temp.id('repo', n), name, name, 'available', 'A synthetic repository about ' || pg_temp.word(n % 4001), 'TypeScript', 1000, true,
  CASE WHEN curated THEN pg_temp.id('prj', n) END, CASE WHEN curated THEN 'project-' || n END,
  CASE WHEN curated THEN (ARRAY['client', 'server', 'application', 'skill', 'persona'])[n % 7 + 1] END,
  CASE WHEN NOT curated THEN NULL WHEN n BETWEEN 301 AND 314 THEN 'deprecated' ELSE 'active' END,
  CASE WHEN curated THEN 'category-' || n % 40 END, 1, now()
FROM generate_series(1, pg_temp.sized(50000)) AS n, LATERAL (
  SELECT pg_temp.word(n % 9001) || '/' || CASE WHEN n BETWEEN 106 AND 109 THEN 'quartz' ELSE pg_temp.word(n) END || '-' || n AS name,
    n % 7 < 5 AS curated
) AS repo
ORDER BY n;

INSERT INTO radar.submissions SELECT pg_temp.id('acc', no % pg_temp.sized(2000) + 1), no, 1, now() FROM radar.repos WHERE no % 3 = 0;

CREATE TEMPORARY TABLE periods AS
SELECT cadence::radar.cadence, first::date AS period, (first + step)::date - current_date + 400 AS day,
  CASE WHEN ago < count THEN (first + step)::date - first::date END AS days
FROM (VALUES ('daily', 'day', 170), ('weekly', 'week', 24), ('monthly', 'month', 6)) AS kinds (cadence, unit, count),
  generate_series(count, 1, -1) AS ago, CAST('1 ' || unit AS interval) AS step,
  LATERAL (SELECT date_trunc(unit, current_date::timestamp) - step * ago AS first) AS start;

INSERT INTO radar.stats
SELECT no, cadence, period, 170, 170, base + day * pace, no % 97, no % 31, no % 13, days * pace, days * 0, days * 0, days * 0
FROM (
  SELECT no, no * 7919 % 5000 AS base, pg_temp.sized(50000) / (no * 7919 % pg_temp.sized(50000) + 1) AS pace FROM radar.repos ORDER BY no
) AS repo, LATERAL (SELECT * FROM periods WHERE no > 0 OFFSET 0) AS own;

INSERT INTO radar.series
SELECT no, cadence, first, last, 170
FROM radar.repos, (SELECT cadence, min(period) AS first, max(period) AS last FROM periods GROUP BY cadence) AS spans;

INSERT INTO radar.ranked_periods SELECT cadence, period, 170 FROM periods WHERE days IS NOT NULL;

DROP TABLE periods;
