-- +goose Up

-- When the mailbox received each mail that has been seen. Those from before this column count as of now.
ALTER TABLE seen ADD COLUMN at INTEGER NOT NULL DEFAULT 0;
UPDATE seen SET at = (SELECT max(created, polled) FROM server);
-- The latest of those that have been forgotten. Any mail as old is left alone.
CREATE TABLE seen_horizon (at INTEGER NOT NULL) STRICT;
INSERT INTO seen_horizon VALUES (0);

CREATE INDEX outbox_awaited ON outbox (address) WHERE starts != '';

-- Rises with all that an event's table is made from, so that a table which has been worked out can be kept.
-- That of event 0 rises when a member is renamed or leaves.
CREATE TABLE revisions (event INTEGER PRIMARY KEY, revision INTEGER NOT NULL) STRICT;
INSERT INTO revisions VALUES (0, 0);
INSERT INTO revisions SELECT id, 0 FROM events;

-- +goose StatementBegin
CREATE TRIGGER event_made AFTER INSERT ON events BEGIN INSERT OR IGNORE INTO revisions VALUES (new.id, 0); END;
CREATE TRIGGER event_changed AFTER UPDATE ON events BEGIN UPDATE revisions SET revision = revision + 1 WHERE event = new.id; END;
CREATE TRIGGER entrant_made AFTER INSERT ON entrants BEGIN UPDATE revisions SET revision = revision + 1 WHERE event = new.event; END;
CREATE TRIGGER entrant_changed AFTER UPDATE ON entrants BEGIN UPDATE revisions SET revision = revision + 1 WHERE event = new.event; END;
CREATE TRIGGER entrant_dropped AFTER DELETE ON entrants BEGIN UPDATE revisions SET revision = revision + 1 WHERE event = old.event; END;
CREATE TRIGGER pairing_made AFTER INSERT ON pairings BEGIN UPDATE revisions SET revision = revision + 1 WHERE event = new.event; END;
CREATE TRIGGER pairing_changed AFTER UPDATE ON pairings BEGIN UPDATE revisions SET revision = revision + 1 WHERE event = new.event; END;
CREATE TRIGGER pairing_dropped AFTER DELETE ON pairings BEGIN UPDATE revisions SET revision = revision + 1 WHERE event = old.event; END;
CREATE TRIGGER member_renamed AFTER UPDATE OF name, handle, standing ON members
WHEN old.name != new.name OR old.handle != new.handle OR old.standing != new.standing
BEGIN UPDATE revisions SET revision = revision + 1 WHERE event = 0; END;
-- +goose StatementEnd

-- What lets a restored backup know the tokens that were made after it.
CREATE TABLE signing_key (key BLOB NOT NULL) STRICT;
INSERT INTO signing_key VALUES (randomblob(32));
