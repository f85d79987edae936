-- +goose Up

-- What lets somebody act on the site. Only the hash of each secret is here.
CREATE TABLE passes (
    hash    BLOB PRIMARY KEY,
    kind    TEXT NOT NULL,
    member  INTEGER NOT NULL REFERENCES members,
    game    INTEGER NOT NULL,
    turn    INTEGER NOT NULL,
    expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX passes_member ON passes (member);

-- The forms of the last days, with their answers, so that one sent twice acts once.
CREATE TABLE submissions (
    key      TEXT PRIMARY KEY,
    member   INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    location TEXT NOT NULL,
    answer   BLOB NOT NULL
) STRICT, WITHOUT ROWID;

-- The sign-in links that were asked for on the site in the last days, and not used.
CREATE TABLE knocks (
    id     INTEGER PRIMARY KEY,
    member INTEGER NOT NULL,
    at     INTEGER NOT NULL
) STRICT;

-- What each player has noted for themselves about a game.
CREATE TABLE notes (
    member INTEGER NOT NULL REFERENCES members,
    game   INTEGER NOT NULL,
    text   TEXT NOT NULL,
    PRIMARY KEY (member, game)
) STRICT, WITHOUT ROWID;
