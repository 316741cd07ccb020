-- Up Migration
CREATE TABLE notes (id text COLLATE "C" PRIMARY KEY, text text NOT NULL);
CREATE TABLE heard (position serial PRIMARY KEY, text text NOT NULL, request_id text);
CREATE TABLE job_runs (ran_at timestamptz NOT NULL);
