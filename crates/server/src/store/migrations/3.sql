-- The club. `away_until`, `first_turn_by` and `due` are uptime. All other instants are milliseconds since 1970.

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    -- What the name reads as in any case, and what it looks like as it is written.
    folded TEXT NOT NULL UNIQUE,
    shape TEXT NOT NULL UNIQUE,
    visitor BLOB NOT NULL UNIQUE, -- Owns its seats, entries and puzzle results. No cookie hashes to it.
    password TEXT NOT NULL, -- Argon2id, as a PHC string.
    bot INTEGER NOT NULL,
    created INTEGER NOT NULL,
    seen INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'open',
    away_until INTEGER NOT NULL DEFAULT 0,
    unsettled INTEGER NOT NULL DEFAULT 0, -- Its games have yet to follow a change in the two above.
    email TEXT COLLATE NOCASE,
    email_confirmed INTEGER NOT NULL DEFAULT 0,
    mail INTEGER NOT NULL DEFAULT 0,
    mail_key TEXT UNIQUE, -- In the link that stops its mail, which is all that it can do.
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    rated_at INTEGER NOT NULL DEFAULT 0,
    established_until INTEGER NOT NULL DEFAULT 0,
    wins INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX accounts_by_email ON accounts (email) WHERE email IS NOT NULL;
CREATE INDEX accounts_by_rating ON accounts (bot, rating, established_until) WHERE state = 'open' AND rated_at > 0;
CREATE INDEX accounts_last_seen ON accounts (seen) WHERE state = 'open' AND NOT bot;
CREATE INDEX accounts_unsettled ON accounts (id) WHERE unsettled;

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    token_hash BLOB NOT NULL UNIQUE,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    agent TEXT NOT NULL,
    created INTEGER NOT NULL,
    used INTEGER NOT NULL,
    push_endpoint TEXT UNIQUE,
    push_key BLOB,
    push_auth BLOB
) STRICT;
CREATE INDEX sessions_by_account ON sessions (account);

-- What was mailed to confirm an address or to reset a password.
CREATE TABLE links (
    token_hash BLOB PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    kind TEXT NOT NULL,
    expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX links_by_account ON links (account);

CREATE TABLE vacations (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    began INTEGER NOT NULL,
    days INTEGER NOT NULL
) STRICT;
CREATE INDEX vacations_by_account ON vacations (account);

CREATE TABLE blocks (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    blocked INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    PRIMARY KEY (account, blocked)
) STRICT, WITHOUT ROWID;
CREATE INDEX blocks_by_blocked ON blocks (blocked);

CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    reported INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    text TEXT NOT NULL,
    created INTEGER NOT NULL
) STRICT;

CREATE TABLE challenges (
    id TEXT PRIMARY KEY,
    maker INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    target INTEGER REFERENCES accounts ON DELETE CASCADE,
    terms TEXT NOT NULL, -- JSON, as in the API.
    live INTEGER NOT NULL,
    created INTEGER NOT NULL,
    expires INTEGER NOT NULL
) STRICT;
CREATE INDEX challenges_by_maker ON challenges (maker);
CREATE INDEX challenges_by_target ON challenges (target, created);

ALTER TABLE games ADD COLUMN lobby INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN to_watch INTEGER NOT NULL DEFAULT 0; -- Of the lobby, and in play.
ALTER TABLE games ADD COLUMN white_account INTEGER REFERENCES accounts ON DELETE SET NULL;
ALTER TABLE games ADD COLUMN black_account INTEGER REFERENCES accounts ON DELETE SET NULL;
ALTER TABLE games ADD COLUMN first_turn_by INTEGER;
ALTER TABLE games ADD COLUMN conditionals TEXT; -- A line of text for each line of turns.
CREATE INDEX games_to_watch ON games (created) WHERE to_watch;
CREATE INDEX games_by_white ON games (white_account) WHERE white_account IS NOT NULL;
CREATE INDEX games_by_black ON games (black_account) WHERE black_account IS NOT NULL;

-- Each player's side of a game of the lobby's that has a result, in the order in which they ended.
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    points REAL NOT NULL,
    ended INTEGER NOT NULL,
    rating_before REAL NOT NULL,
    provisional_before INTEGER NOT NULL,
    rating_after REAL, -- Null if the game was not rated, or if the host has undone that.
    UNIQUE (game, account)
) STRICT;
CREATE INDEX results_by_account ON results (account, id, ended, rating_before, rating_after);

CREATE TABLE tournaments (
    id TEXT PRIMARY KEY,
    organiser INTEGER REFERENCES accounts ON DELETE SET NULL,
    regulations TEXT NOT NULL, -- JSON, as in the API.
    status TEXT NOT NULL,
    created INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    remark TEXT,
    revision INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    attend_at INTEGER -- When it next has something to do. Whatever may give it something sets this to 0.
) STRICT;
CREATE INDEX tournaments_to_attend ON tournaments (attend_at) WHERE attend_at IS NOT NULL;
CREATE INDEX tournaments_by_organiser ON tournaments (organiser);
CREATE INDEX tournaments_by_status ON tournaments (status, changed);

CREATE TABLE entrants (
    tournament TEXT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number INTEGER NOT NULL,
    account INTEGER REFERENCES accounts ON DELETE SET NULL,
    rating INTEGER NOT NULL,
    provisional INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (tournament, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_account ON entrants (account, state);

-- A game, or with no `black` a bye. Both players are entrants' numbers.
CREATE TABLE pairings (
    tournament TEXT NOT NULL REFERENCES tournaments,
    number INTEGER NOT NULL,
    round INTEGER NOT NULL,
    leg INTEGER NOT NULL,
    white INTEGER NOT NULL,
    black INTEGER,
    game TEXT UNIQUE REFERENCES games,
    score TEXT, -- JSON, once it has ended.
    PRIMARY KEY (tournament, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE rulings (
    id INTEGER PRIMARY KEY,
    tournament TEXT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    game TEXT,
    account INTEGER REFERENCES accounts ON DELETE SET NULL, -- Whom it removes.
    decision TEXT NOT NULL, -- JSON, as in the API.
    reason TEXT NOT NULL,
    created INTEGER NOT NULL
) STRICT;
CREATE INDEX rulings_by_tournament ON rulings (tournament, game);

ALTER TABLE games ADD COLUMN tournament TEXT;
ALTER TABLE games ADD COLUMN event TEXT; -- That tournament's name.
ALTER TABLE games ADD COLUMN round INTEGER;
ALTER TABLE games ADD COLUMN leg INTEGER;
ALTER TABLE games ADD COLUMN opening TEXT;

-- The records that anyone may read.
CREATE TABLE publications (
    id TEXT PRIMARY KEY,
    record TEXT NOT NULL UNIQUE REFERENCES records ON DELETE CASCADE,
    game TEXT -- Its GameId tag: the tournament's game that it annotates.
) STRICT;
CREATE INDEX publications_by_game ON publications (game) WHERE game IS NOT NULL;

-- What waits to be told. When a row with no channel falls due, it becomes one for each way to reach its account.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    channel TEXT,
    session INTEGER REFERENCES sessions ON DELETE CASCADE,
    kind TEXT NOT NULL,
    topic TEXT NOT NULL, -- The game or the challenge, by which it is withdrawn when it no longer holds.
    title TEXT NOT NULL,
    text TEXT NOT NULL,
    path TEXT NOT NULL,
    created INTEGER NOT NULL,
    due INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    sending INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX outbox_by_due ON outbox (channel, due);
CREATE INDEX outbox_by_account ON outbox (account);
CREATE INDEX outbox_by_session ON outbox (session) WHERE session IS NOT NULL;
CREATE INDEX outbox_sending ON outbox (channel, account) WHERE sending;
CREATE INDEX outbox_by_topic ON outbox (topic);

ALTER TABLE server ADD COLUMN push_key BLOB; -- Signs push messages (VAPID).
