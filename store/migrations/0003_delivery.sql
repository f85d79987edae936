-- +goose Up
ALTER TABLE server ADD COLUMN stoppage TEXT NOT NULL DEFAULT '';

ALTER TABLE outbox ADD COLUMN token TEXT NOT NULL DEFAULT '';
ALTER TABLE outbox ADD COLUMN receipt INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN blame TEXT NOT NULL DEFAULT '';
UPDATE outbox SET priority = 3 WHERE priority = 0 AND starts != '';
CREATE INDEX outbox_priority ON outbox (priority, id, due);
CREATE INDEX outbox_receipt ON outbox (receipt) WHERE receipt > 0;
CREATE INDEX outbox_unsettled ON outbox (address) WHERE blame = 'unsettled';

-- The latest mails to have left, in case the provider hands them back.
CREATE TABLE copies (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    token    TEXT NOT NULL,
    bounced  INTEGER NOT NULL,
    address  TEXT NOT NULL,
    priority INTEGER NOT NULL,
    queued   INTEGER NOT NULL,
    sent     INTEGER NOT NULL,
    attempts INTEGER NOT NULL,
    receipt  INTEGER NOT NULL,
    blame    TEXT NOT NULL,
    starts   TEXT NOT NULL,
    letter   BLOB NOT NULL
) STRICT;

-- Members whose mail has come back since they last wrote.
CREATE TABLE bounces (
    member  INTEGER PRIMARY KEY,
    words   TEXT NOT NULL,
    resends INTEGER NOT NULL,
    due     INTEGER NOT NULL
) STRICT;
INSERT INTO bounces SELECT id, '', 0, 1 FROM members
WHERE standing = 'active' AND profile LIKE '%"unreached":true%' AND address NOT IN (SELECT address FROM held);
