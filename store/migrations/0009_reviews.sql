-- +goose Up

-- What decided each finished game that has been looked into. It holds no names, and can be worked out again.
CREATE TABLE reviews (
    game   INTEGER PRIMARY KEY REFERENCES games,
    head   INTEGER NOT NULL,
    review TEXT NOT NULL
) STRICT;

-- Who waits to be mailed a review.
CREATE TABLE review_requests (
    id     INTEGER PRIMARY KEY,
    game   INTEGER NOT NULL REFERENCES games,
    member INTEGER NOT NULL REFERENCES members,
    UNIQUE (game, member)
) STRICT;
