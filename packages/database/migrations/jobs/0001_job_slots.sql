-- Up Migration
CREATE TABLE job_slots (
  name text PRIMARY KEY,
  -- Every slot of the job up to this instant is done.
  completed_through timestamptz NOT NULL
);
