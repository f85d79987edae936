-- +goose Up
CREATE TABLE events (
    id        INTEGER PRIMARY KEY,
    name      TEXT NOT NULL UNIQUE,
    kind      TEXT NOT NULL,
    phase     TEXT NOT NULL,
    organiser INTEGER NOT NULL,
    previous  INTEGER NOT NULL,
    private   INTEGER NOT NULL,
    round     INTEGER NOT NULL,
    created   INTEGER NOT NULL,
    started   INTEGER NOT NULL,
    ended     INTEGER NOT NULL,
    rules     TEXT NOT NULL
) STRICT;

CREATE TABLE entrants (
    event   INTEGER NOT NULL REFERENCES events,
    number  INTEGER NOT NULL,
    member  INTEGER NOT NULL,
    details TEXT NOT NULL,
    PRIMARY KEY (event, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_member ON entrants (member);

CREATE TABLE pairings (
    id       INTEGER PRIMARY KEY,
    event    INTEGER NOT NULL REFERENCES events,
    division INTEGER NOT NULL,
    round    INTEGER NOT NULL,
    slot     INTEGER NOT NULL,
    game     INTEGER NOT NULL,
    ended    INTEGER NOT NULL,
    players  TEXT NOT NULL,
    outcome  TEXT NOT NULL
) STRICT;
CREATE INDEX pairings_round ON pairings (event, round);
CREATE INDEX pairings_open ON pairings (event, round) WHERE ended = 0;
CREATE INDEX pairings_game ON pairings (game) WHERE game > 0;

CREATE TABLE acts (
    id     INTEGER PRIMARY KEY,
    event  INTEGER NOT NULL,
    game   INTEGER NOT NULL,
    at     INTEGER NOT NULL,
    member INTEGER NOT NULL,
    text   TEXT NOT NULL,
    about  TEXT NOT NULL,
    said   TEXT NOT NULL
) STRICT;
CREATE INDEX acts_event ON acts (event);
CREATE INDEX acts_game ON acts (game);

CREATE TABLE ratings (
    kind       TEXT NOT NULL,
    member     INTEGER NOT NULL,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    games      INTEGER NOT NULL,
    PRIMARY KEY (member, kind)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_order ON ratings (kind, rating DESC, member) WHERE games > 0;

CREATE TABLE rating_steps (
    id         INTEGER PRIMARY KEY,
    game       INTEGER NOT NULL,
    at         INTEGER NOT NULL,
    place      INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    member     INTEGER NOT NULL,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    games      INTEGER NOT NULL
) STRICT;
CREATE INDEX rating_steps_game ON rating_steps (game);
CREATE INDEX rating_steps_member ON rating_steps (member, kind);
