-- +goose Up
CREATE TABLE installs (
    id     TEXT PRIMARY KEY,
    sealed TEXT NOT NULL -- an encrypted token, in base64
);

CREATE TABLE bookings (
    id           TEXT PRIMARY KEY,
    booked_until BIGINT NOT NULL
);
