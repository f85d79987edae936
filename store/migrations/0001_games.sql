-- Times are milliseconds since 1970, and 0 stands for none.

-- +goose Up
CREATE TABLE server (
    id         INTEGER PRIMARY KEY CHECK (id = 1),
    created    INTEGER NOT NULL,
    polled     INTEGER NOT NULL DEFAULT 0,
    unsendable INTEGER NOT NULL DEFAULT 0,
    restored   INTEGER NOT NULL DEFAULT 0,
    last_game  INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE members (
    id         INTEGER PRIMARY KEY,
    address    TEXT NOT NULL UNIQUE,
    handle     TEXT NOT NULL UNIQUE,
    name       TEXT NOT NULL,
    standing   TEXT NOT NULL,
    zone       TEXT NOT NULL,
    joined     INTEGER NOT NULL,
    digest_due INTEGER NOT NULL,
    profile    TEXT NOT NULL
) STRICT;
CREATE INDEX members_digest ON members (digest_due) WHERE digest_due > 0;
CREATE INDEX members_forgotten ON members (id) WHERE standing = 'forgotten';

CREATE TABLE games (
    number  INTEGER PRIMARY KEY,
    kind    TEXT NOT NULL,
    phase   TEXT NOT NULL,
    series  INTEGER NOT NULL,
    round   INTEGER NOT NULL,
    event   INTEGER NOT NULL,
    private INTEGER NOT NULL,
    created INTEGER NOT NULL,
    started INTEGER NOT NULL,
    ended   INTEGER NOT NULL,
    expires INTEGER NOT NULL,
    terms   TEXT NOT NULL,
    proof   TEXT NOT NULL,
    -- The columns from here on change with every move, and have no index.
    turn    INTEGER NOT NULL,
    opened  INTEGER NOT NULL,
    entries INTEGER NOT NULL,
    head    INTEGER NOT NULL,
    draws   INTEGER NOT NULL,
    status  TEXT NOT NULL,
    watchers TEXT NOT NULL
) STRICT;
CREATE INDEX games_phase ON games (phase, private, number);
CREATE INDEX games_series ON games (series) WHERE series > 0;
CREATE INDEX games_event ON games (event) WHERE event > 0;
CREATE INDEX games_expiry ON games (expires) WHERE expires > 0;

CREATE TABLE seats (
    game     INTEGER NOT NULL REFERENCES games,
    seat     INTEGER NOT NULL,
    member   INTEGER NOT NULL,
    thinking INTEGER NOT NULL,
    vacant   INTEGER NOT NULL,
    told     INTEGER NOT NULL,
    started  INTEGER NOT NULL,
    noticed  INTEGER NOT NULL,
    wake     INTEGER NOT NULL,
    details  TEXT NOT NULL,
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_member ON seats (member);
CREATE INDEX seats_wake ON seats (wake) WHERE wake > 0;
CREATE INDEX seats_thinking ON seats (game) WHERE thinking;
CREATE INDEX seats_vacant ON seats (game) WHERE vacant;

CREATE TABLE entries (
    id      INTEGER PRIMARY KEY,
    game    INTEGER NOT NULL REFERENCES games DEFERRABLE INITIALLY DEFERRED,
    number  INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    at      INTEGER NOT NULL,
    seat    INTEGER NOT NULL,
    typed   TEXT NOT NULL,
    move    TEXT NOT NULL,
    secret  INTEGER NOT NULL,
    undone  INTEGER NOT NULL,
    dice    TEXT NOT NULL,
    notes   TEXT NOT NULL,
    version INTEGER NOT NULL,
    state   BLOB,
    UNIQUE (game, number)
) STRICT;

CREATE TABLE pauses (
    id     INTEGER PRIMARY KEY,
    member INTEGER NOT NULL,
    game   INTEGER NOT NULL,
    reason TEXT NOT NULL,
    since  INTEGER NOT NULL,
    until  INTEGER NOT NULL
) STRICT;
CREATE INDEX pauses_scope ON pauses (member, game, until);

CREATE TABLE cursors (
    folder   TEXT PRIMARY KEY,
    validity INTEGER NOT NULL,
    uid      INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE seen (key BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;

CREATE TABLE tokens (
    token   TEXT NOT NULL UNIQUE,
    address TEXT NOT NULL,
    issued  INTEGER NOT NULL,
    held    INTEGER NOT NULL,
    shown   TEXT NOT NULL,
    echo    BLOB
) STRICT;

CREATE TABLE held (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    address TEXT NOT NULL,
    reason  TEXT NOT NULL,
    at      INTEGER NOT NULL,
    summary TEXT NOT NULL,
    body    BLOB
) STRICT;
CREATE INDEX held_address ON held (address, reason, at);
CREATE INDEX held_reason ON held (reason, at);

CREATE TABLE outbox (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    address  TEXT NOT NULL,
    priority INTEGER NOT NULL,
    queued   INTEGER NOT NULL,
    due      INTEGER NOT NULL,
    attempts INTEGER NOT NULL,
    failure  TEXT NOT NULL,
    starts   TEXT NOT NULL,
    letter   BLOB NOT NULL
) STRICT;

CREATE TABLE sends (minute INTEGER PRIMARY KEY, mails INTEGER NOT NULL) STRICT;

CREATE TABLE alerts (topic TEXT PRIMARY KEY, at INTEGER NOT NULL) STRICT, WITHOUT ROWID;
