-- Times are milliseconds since 1970. Columns named *_key hold the integer key of another table.

-- One row, about the database as a whole.
CREATE TABLE service (
    -- Keeps this database's messages apart from another's on a shared NATS.
    cluster       TEXT    NOT NULL,
    -- The latest migration that a release must know to use this database.
    format_needed INTEGER NOT NULL,
    -- The last moment at which a node that is now gone was serving.
    left_at       INTEGER NOT NULL
);
INSERT INTO service VALUES (lower(hex(randomblob(16))), 1, 0);

-- Running servers. A row is a lease on every match that names it as owner.
CREATE TABLE nodes (
    key     INTEGER PRIMARY KEY AUTOINCREMENT,
    seen_at INTEGER NOT NULL
);

CREATE TABLE players (
    key           INTEGER PRIMARY KEY,
    id            BLOB    NOT NULL UNIQUE,
    name          TEXT    NOT NULL,
    kind          TEXT    NOT NULL,
    -- An account's name, whatever its letter case or Unicode form.
    folded_name   TEXT    UNIQUE,
    password_hash TEXT,
    banned_at     INTEGER,
    created_at    INTEGER NOT NULL
);

CREATE TABLE tokens (
    hash       BLOB    PRIMARY KEY NOT NULL,
    id         BLOB    NOT NULL,
    player_key INTEGER NOT NULL REFERENCES players,
    label      TEXT,
    created_at INTEGER NOT NULL,
    expires_at INTEGER
);
CREATE INDEX tokens_by_player ON tokens (player_key);

CREATE TABLE matches (
    key             INTEGER PRIMARY KEY,
    id              BLOB    NOT NULL UNIQUE,
    game            TEXT    NOT NULL,
    revision        INTEGER NOT NULL,
    options         TEXT    NOT NULL,
    visibility      TEXT    NOT NULL,
    rated           BOOLEAN NOT NULL,
    clock           TEXT,
    server_seed     BLOB    NOT NULL,
    insecure        BOOLEAN NOT NULL,
    host_key        INTEGER REFERENCES players,
    idempotency_key TEXT,
    request_hash    BLOB    ,
    created_at      INTEGER NOT NULL,

    seats           INTEGER NOT NULL,
    status          TEXT    NOT NULL,
    seq             INTEGER NOT NULL,
    turn            INTEGER,
    bot_turn        BOOLEAN NOT NULL,
    -- When the running clock reaches zero; with none running, when the table expires.
    deadline        INTEGER,
    result          TEXT,
    aborted         TEXT,
    rematch         BLOB,
    ended_at        INTEGER,
    updated_at      INTEGER NOT NULL,
    -- Counts commits, so that another node can tell that it has missed one.
    version         INTEGER NOT NULL DEFAULT 0,

    owner           INTEGER,
    -- The fencing number: every change of owner raises it, and every commit must name it.
    epoch           INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX matches_by_request ON matches (host_key, idempotency_key) WHERE host_key IS NOT NULL;
CREATE INDEX matches_public ON matches (status, key) WHERE visibility = 'public';
CREATE INDEX matches_public_by_game ON matches (game, status, key) WHERE visibility = 'public';
CREATE INDEX matches_by_deadline ON matches (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX matches_by_owner ON matches (owner) WHERE owner IS NOT NULL;
CREATE INDEX matches_waiting_for_bots ON matches (key) WHERE bot_turn;
CREATE INDEX matches_hosted ON matches (host_key) WHERE ended_at IS NULL;

CREATE TABLE seats (
    match_key     INTEGER NOT NULL REFERENCES matches,
    seat          INTEGER NOT NULL,
    player_key    INTEGER REFERENCES players,
    bot           TEXT,
    reserved      BOOLEAN NOT NULL,
    entropy       TEXT    NOT NULL,
    rating        INTEGER,
    rating_change INTEGER,
    -- The match is not over. It keeps a player's open matches quick to find in a long history.
    live          BOOLEAN NOT NULL,
    PRIMARY KEY (match_key, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player_key, match_key);
CREATE INDEX seats_live_by_player ON seats (player_key, match_key) WHERE live;

-- The log, only ever appended to. An entry is written by the statement that updates its match,
-- so a foreign key would cost every move a check that cannot fail.
CREATE TABLE entries (
    match_key INTEGER NOT NULL,
    seq       INTEGER NOT NULL,
    seat      INTEGER NOT NULL,
    action    TEXT    NOT NULL,
    at        INTEGER NOT NULL,
    -- Each seat's milliseconds after the entry, as a JSON list.
    clocks    TEXT,
    PRIMARY KEY (match_key, seq)
) WITHOUT ROWID;

-- One insert into this view appends entries to many matches and moves each on, under its fence.
CREATE VIEW appends (match_key, epoch, seq, turn, bot_turn, deadline, seat, action, at, clocks) AS
SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL WHERE FALSE;
CREATE TRIGGER append INSTEAD OF INSERT ON appends BEGIN
    UPDATE matches
    SET seq = NEW.seq, turn = NEW.turn, bot_turn = NEW.bot_turn, deadline = NEW.deadline,
        updated_at = NEW.at, version = version + 1
    WHERE key = NEW.match_key AND epoch = NEW.epoch;
    SELECT RAISE(ABORT, 'the match has another owner') WHERE changes() = 0;
    INSERT INTO entries VALUES (NEW.match_key, NEW.seq, NEW.seat, NEW.action, NEW.at, NEW.clocks);
END;

-- The deal and frames of a match that is over: JSON, in zlib.
CREATE TABLE replays (
    match_key INTEGER PRIMARY KEY REFERENCES matches,
    data      BLOB    NOT NULL
);

CREATE TABLE ratings (
    player_key INTEGER NOT NULL REFERENCES players,
    game       TEXT    NOT NULL,
    rating     REAL    NOT NULL,
    deviation  REAL    NOT NULL,
    volatility REAL    NOT NULL,
    matches    INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    PRIMARY KEY (player_key, game)
) WITHOUT ROWID;
CREATE INDEX ratings_by_game ON ratings (game, rating, player_key);

-- Players who want an opponent. Those in one pool want the same game, options, clock and stakes.
CREATE TABLE seeks (
    player_key INTEGER PRIMARY KEY REFERENCES players,
    pool       TEXT    NOT NULL,
    rating     INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    match_key  INTEGER REFERENCES matches
);
CREATE INDEX seeks_by_pool ON seeks (pool);

-- What the operator's commands have to tell the running servers, as JSON. Each is kept for an hour.
CREATE TABLE bulletins (
    key       INTEGER PRIMARY KEY AUTOINCREMENT,
    body      TEXT    NOT NULL,
    posted_at INTEGER NOT NULL
);
