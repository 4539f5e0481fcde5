-- Times are milliseconds since 1970. Columns named *_key hold the integer key of another table.

-- One row, about the database as a whole.
CREATE TABLE service (
    -- Keeps this database's messages apart from another's on a shared NATS.
    cluster       TEXT   NOT NULL,
    -- The latest migration that a release must know to use this database.
    format_needed BIGINT NOT NULL,
    -- The last moment at which a node that is now gone was serving.
    left_at       BIGINT NOT NULL
);
INSERT INTO service VALUES (replace(gen_random_uuid()::text, '-', ''), 1, 0);

-- Running servers. A row is a lease on every match that names it as owner.
CREATE TABLE nodes (
    key     BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    seen_at BIGINT NOT NULL
);

CREATE TABLE players (
    key           BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id            UUID   NOT NULL UNIQUE,
    name          TEXT   NOT NULL,
    kind          TEXT   NOT NULL,
    -- An account's name, whatever its letter case or Unicode form.
    folded_name   TEXT   UNIQUE,
    password_hash TEXT,
    banned_at     BIGINT,
    created_at    BIGINT NOT NULL
);

CREATE TABLE tokens (
    hash       BYTEA  PRIMARY KEY,
    id         UUID   NOT NULL,
    player_key BIGINT NOT NULL REFERENCES players,
    label      TEXT,
    created_at BIGINT NOT NULL,
    expires_at BIGINT
);
CREATE INDEX tokens_by_player ON tokens (player_key);

CREATE TABLE matches (
    key             BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id              UUID    NOT NULL UNIQUE,
    game            TEXT    NOT NULL,
    revision        BIGINT  NOT NULL,
    options         TEXT    NOT NULL,
    visibility      TEXT    NOT NULL,
    rated           BOOLEAN NOT NULL,
    clock           TEXT,
    server_seed     BYTEA   NOT NULL,
    insecure        BOOLEAN NOT NULL,
    host_key        BIGINT  REFERENCES players,
    idempotency_key TEXT,
    request_hash    BYTEA,
    created_at      BIGINT  NOT NULL,

    seats           BIGINT  NOT NULL,
    status          TEXT    NOT NULL,
    seq             BIGINT  NOT NULL,
    turn            BIGINT,
    bot_turn        BOOLEAN NOT NULL,
    -- When the running clock reaches zero; with none running, when the table expires.
    deadline        BIGINT,
    result          TEXT,
    aborted         TEXT,
    rematch         UUID,
    ended_at        BIGINT,
    updated_at      BIGINT  NOT NULL,
    -- Counts commits, so that another node can tell that it has missed one.
    version         BIGINT  NOT NULL DEFAULT 0,

    owner           BIGINT,
    -- The fencing number: every change of owner raises it, and every commit must name it.
    epoch           BIGINT  NOT NULL DEFAULT 0
) WITH (fillfactor = 80);
CREATE UNIQUE INDEX matches_by_request ON matches (host_key, idempotency_key) WHERE host_key IS NOT NULL;
CREATE INDEX matches_public ON matches (status, key) WHERE visibility = 'public';
CREATE INDEX matches_public_by_game ON matches (game, status, key) WHERE visibility = 'public';
CREATE INDEX matches_by_deadline ON matches (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX matches_by_owner ON matches (owner) WHERE owner IS NOT NULL;
CREATE INDEX matches_waiting_for_bots ON matches (key) WHERE bot_turn;
CREATE INDEX matches_hosted ON matches (host_key) WHERE ended_at IS NULL;

CREATE TABLE seats (
    match_key     BIGINT  NOT NULL REFERENCES matches,
    seat          BIGINT  NOT NULL,
    player_key    BIGINT  REFERENCES players,
    bot           TEXT,
    reserved      BOOLEAN NOT NULL,
    entropy       TEXT    NOT NULL,
    rating        BIGINT,
    rating_change BIGINT,
    -- The match is not over. It keeps a player's open matches quick to find in a long history.
    live          BOOLEAN NOT NULL,
    PRIMARY KEY (match_key, seat)
);
CREATE INDEX seats_by_player ON seats (player_key, match_key);
CREATE INDEX seats_live_by_player ON seats (player_key, match_key) WHERE live;

-- The log, only ever appended to. An entry is written by the statement that updates its match,
-- so a foreign key would cost every move a check that cannot fail.
CREATE TABLE entries (
    match_key BIGINT NOT NULL,
    seq       BIGINT NOT NULL,
    seat      BIGINT NOT NULL,
    action    TEXT   NOT NULL,
    at        BIGINT NOT NULL,
    -- Each seat's milliseconds after the entry, as a JSON list.
    clocks    TEXT,
    PRIMARY KEY (match_key, seq)
);

-- The deal and frames of a match that is over: JSON, in zlib.
CREATE TABLE replays (
    match_key BIGINT PRIMARY KEY REFERENCES matches,
    data      BYTEA  NOT NULL
);

CREATE TABLE ratings (
    player_key BIGINT NOT NULL REFERENCES players,
    game       TEXT   NOT NULL,
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    matches    BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    PRIMARY KEY (player_key, game)
);
CREATE INDEX ratings_by_game ON ratings (game, rating, player_key);

-- Players who want an opponent. Those in one pool want the same game, options, clock and stakes.
CREATE TABLE seeks (
    player_key BIGINT PRIMARY KEY REFERENCES players,
    pool       TEXT   NOT NULL,
    rating     BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    match_key  BIGINT REFERENCES matches
);
CREATE INDEX seeks_by_pool ON seeks (pool);

-- What the operator's commands have to tell the running servers, as JSON. Each is kept for an hour.
CREATE TABLE bulletins (
    key       BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    body      TEXT   NOT NULL,
    posted_at BIGINT NOT NULL
);
