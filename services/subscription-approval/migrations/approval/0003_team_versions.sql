-- Up Migration

ALTER TABLE teams ADD COLUMN version integer NOT NULL DEFAULT 1;
