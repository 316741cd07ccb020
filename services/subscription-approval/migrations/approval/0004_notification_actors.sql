-- Up Migration

-- The account whose action caused it, so that what one account can leave unread with another is bounded.
ALTER TABLE notifications ADD COLUMN actor_id text COLLATE "C";
CREATE INDEX notifications_unread_by_actor ON notifications (account_id, actor_id, ("values" ->> 'apiId'), id)
  WHERE read_at IS NULL AND actor_id IS NOT NULL;
