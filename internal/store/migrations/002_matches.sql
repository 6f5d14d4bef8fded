-- +goose Up
CREATE TABLE matches (
    id        TEXT PRIMARY KEY,
    community TEXT NOT NULL REFERENCES communities ON DELETE CASCADE,
    channel   TEXT NOT NULL,
    state     TEXT NOT NULL, -- JSON
    running   INTEGER NOT NULL,
    urgent    INTEGER NOT NULL,
    due_at    BIGINT NOT NULL
);
CREATE INDEX matches_by_community ON matches (community);
CREATE INDEX matches_by_due ON matches (due_at);

CREATE TABLE people (
    community    TEXT NOT NULL REFERENCES communities ON DELETE CASCADE,
    person       TEXT NOT NULL,
    name         TEXT NOT NULL,
    matches      INTEGER NOT NULL DEFAULT 0,
    wins         INTEGER NOT NULL DEFAULT 0,
    calls        INTEGER NOT NULL DEFAULT 0,
    right_calls  INTEGER NOT NULL DEFAULT 0,
    rescues      INTEGER NOT NULL DEFAULT 0,
    best_rescues INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (community, person)
);
CREATE INDEX people_by_person ON people (person);

-- Running totals for each period, so that a board never adds up old results.
CREATE TABLE scores (
    community TEXT NOT NULL,
    person    TEXT NOT NULL,
    period    TEXT NOT NULL,
    matches   INTEGER NOT NULL DEFAULT 0,
    wins      INTEGER NOT NULL DEFAULT 0,
    points    INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (community, person, period),
    FOREIGN KEY (community, person) REFERENCES people ON DELETE CASCADE
);
-- Partial, or a board with few people on it would be searched to its end.
CREATE INDEX scores_by_wins ON scores (community, period, wins DESC, points DESC, person) WHERE matches > 0;

CREATE TABLE endings (
    community  TEXT NOT NULL REFERENCES communities ON DELETE CASCADE,
    seats      INTEGER NOT NULL,
    cards_left INTEGER NOT NULL,
    deals      INTEGER NOT NULL,
    PRIMARY KEY (community, seats, cards_left)
);
