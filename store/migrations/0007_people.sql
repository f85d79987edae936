-- +goose Up

-- When an event's organisers are next to hear who is late, and what they last heard.
CREATE TABLE late_lists (
    event  INTEGER PRIMARY KEY REFERENCES events,
    due    INTEGER NOT NULL,
    sent   INTEGER NOT NULL,
    digest TEXT NOT NULL
) STRICT;
CREATE INDEX late_lists_due ON late_lists (due) WHERE due > 0;

-- An event's further organisers, and its teams' captains and reserves.
CREATE TABLE posts (
    id     INTEGER PRIMARY KEY,
    event  INTEGER NOT NULL REFERENCES events,
    member INTEGER NOT NULL REFERENCES members,
    duty   TEXT NOT NULL,
    team   TEXT NOT NULL,
    UNIQUE (event, duty, member)
) STRICT;
CREATE INDEX posts_member ON posts (member);

-- The claims that nobody has answered yet.
CREATE TABLE claims (
    id     INTEGER PRIMARY KEY,
    game   INTEGER NOT NULL,
    member INTEGER NOT NULL REFERENCES members,
    at     INTEGER NOT NULL,
    text   TEXT NOT NULL
) STRICT;

CREATE TABLE former_handles (
    handle TEXT PRIMARY KEY,
    member INTEGER NOT NULL REFERENCES members
) STRICT, WITHOUT ROWID;
