-- +goose Up
-- What the server is to do by itself, and when. A row stays once it is done, so that it is not planned again.
CREATE TABLE agenda (
    task    TEXT NOT NULL,
    subject INTEGER NOT NULL,
    due     INTEGER NOT NULL,
    done    INTEGER NOT NULL,
    PRIMARY KEY (task, subject)
) STRICT, WITHOUT ROWID;
CREATE INDEX agenda_due ON agenda (due) WHERE NOT done;

-- Those for whom an event has no room, in the order in which they came.
CREATE TABLE waiting (
    id      INTEGER PRIMARY KEY,
    event   INTEGER NOT NULL REFERENCES events,
    member  INTEGER NOT NULL REFERENCES members,
    details TEXT NOT NULL,
    UNIQUE (event, member)
) STRICT;

ALTER TABLE pauses ADD COLUMN event INTEGER NOT NULL DEFAULT 0;
