-- Up Migration
ALTER TABLE article_changes ALTER event_id TYPE text COLLATE "C";
CREATE INDEX article_changes_by_event ON article_changes (event_id);
