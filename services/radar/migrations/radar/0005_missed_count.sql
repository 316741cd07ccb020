-- Repositories that a run could not read, or read only in part.
ALTER TABLE runs ADD COLUMN missed integer NOT NULL DEFAULT 0;
