-- Days are puzzle numbers.

-- +goose Up
ALTER TABLE communities ADD COLUMN zone TEXT NOT NULL DEFAULT 'UTC';
ALTER TABLE communities ADD COLUMN language TEXT NOT NULL DEFAULT '';
ALTER TABLE communities ADD COLUMN post_channel TEXT NOT NULL DEFAULT '';
ALTER TABLE communities ADD COLUMN post_hour INTEGER NOT NULL DEFAULT 9;
ALTER TABLE communities ADD COLUMN post_day INTEGER NOT NULL DEFAULT 0;
ALTER TABLE communities ADD COLUMN post_obstacle TEXT NOT NULL DEFAULT '';
ALTER TABLE communities ADD COLUMN post_due_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE communities ADD COLUMN streak INTEGER NOT NULL DEFAULT 0;
ALTER TABLE communities ADD COLUMN best_streak INTEGER NOT NULL DEFAULT 0;
ALTER TABLE communities ADD COLUMN streak_day INTEGER NOT NULL DEFAULT 0;
CREATE INDEX communities_by_post ON communities (post_due_at);

ALTER TABLE people ADD COLUMN puzzles INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN hits INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN possible INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN streak INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN best_streak INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN streak_day INTEGER NOT NULL DEFAULT 0;

ALTER TABLE scores ADD COLUMN puzzles INTEGER NOT NULL DEFAULT 0;
ALTER TABLE scores ADD COLUMN hits INTEGER NOT NULL DEFAULT 0;
CREATE INDEX scores_by_hits ON scores (community, period, hits DESC, puzzles, person) WHERE puzzles > 0;

CREATE TABLE attempts (
    community TEXT NOT NULL,
    person    TEXT NOT NULL,
    day       INTEGER NOT NULL,
    picks     TEXT NOT NULL, -- a hexadecimal digit for each
    hits      INTEGER NOT NULL,
    shared    INTEGER NOT NULL,
    PRIMARY KEY (community, person, day),
    FOREIGN KEY (community, person) REFERENCES people ON DELETE CASCADE
);
CREATE INDEX attempts_by_day ON attempts (community, day);
