-- +goose Up
-- A vacation is announced when it ends. Those that have ended already are not.
ALTER TABLE pauses ADD COLUMN announced INTEGER NOT NULL DEFAULT 0;
UPDATE pauses SET announced = 1 WHERE reason = 'vacation' AND until <= (SELECT polled FROM server);
CREATE INDEX pauses_unannounced ON pauses (until) WHERE reason = 'vacation' AND NOT announced;

CREATE TABLE aliases (
    address TEXT NOT NULL,
    member  INTEGER NOT NULL REFERENCES members,
    proven  INTEGER NOT NULL,
    PRIMARY KEY (address, member)
) STRICT, WITHOUT ROWID;
CREATE INDEX aliases_member ON aliases (member);
