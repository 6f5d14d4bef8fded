-- Migrations run unchanged on SQLite and PostgreSQL. Times are Unix milliseconds
-- and flags are 0 or 1. All of a community's data goes with its row.

-- +goose Up
CREATE TABLE communities (
    id      TEXT PRIMARY KEY, -- platform:id
    listed  INTEGER NOT NULL DEFAULT 0,
    seen_at BIGINT NOT NULL
);

CREATE TABLE last_deals (
    community TEXT NOT NULL REFERENCES communities ON DELETE CASCADE,
    channel   TEXT NOT NULL,
    players   INTEGER NOT NULL,
    seed      TEXT NOT NULL,
    PRIMARY KEY (community, channel)
);

CREATE TABLE requests (
    id       TEXT PRIMARY KEY,
    taken_at BIGINT NOT NULL
);
CREATE INDEX requests_by_age ON requests (taken_at);
