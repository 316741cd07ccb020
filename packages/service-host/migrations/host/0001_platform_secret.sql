-- Up Migration
CREATE TABLE platform_secret (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  -- Derived from SLUICE_SECRET, and no way back to it.
  fingerprint text NOT NULL
);
