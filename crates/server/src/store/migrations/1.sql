-- `created` and `sent` are milliseconds since 1970. `clock_since` and `deadline` are uptime.
-- A visitor is a hash of a cookie, so an account can later own any number of them.

CREATE TABLE server (
    uptime INTEGER NOT NULL -- Milliseconds for which this database has been served.
) STRICT;
INSERT INTO server VALUES (0);

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    opponent TEXT NOT NULL,
    variant TEXT NOT NULL,
    start_fen TEXT NOT NULL,
    turns TEXT NOT NULL, -- In coordinate form, with spaces between.
    white_seated INTEGER NOT NULL,
    white_name TEXT,
    white_level INTEGER,
    black_seated INTEGER NOT NULL,
    black_name TEXT,
    black_level INTEGER,
    time_control TEXT, -- JSON, as in the API.
    white_ms INTEGER,
    black_ms INTEGER,
    clock_since INTEGER,
    verdict TEXT, -- An ending that the board did not decide.
    draw_offer TEXT,
    takeback_offer TEXT,
    rematch_offer TEXT,
    rematch TEXT,
    revision INTEGER NOT NULL,
    last_takeback INTEGER NOT NULL,
    created INTEGER NOT NULL,
    -- These two follow from the rest. They find the games that go on with nobody connected.
    deadline INTEGER,
    engines_turn INTEGER NOT NULL
) STRICT;
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_for_the_engine ON games (id) WHERE engines_turn;

CREATE TABLE seats (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    color TEXT NOT NULL,
    visitor BLOB NOT NULL,
    salt BLOB NOT NULL,
    token_hash BLOB NOT NULL,
    PRIMARY KEY (game, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE messages (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    color TEXT NOT NULL,
    text TEXT NOT NULL,
    sent INTEGER NOT NULL,
    PRIMARY KEY (game, number)
) STRICT, WITHOUT ROWID;

-- Games that were imported, or saved from the analysis board.
CREATE TABLE records (
    id TEXT PRIMARY KEY,
    pgn TEXT NOT NULL
) STRICT;

-- Each visitor's list: a row for each of their games and records, with all that the list shows.
CREATE TABLE entries (
    id TEXT NOT NULL,
    visitor BLOB NOT NULL,
    rank INTEGER NOT NULL, -- The list's order: microseconds, plus 2^62 where it is the visitor's turn.
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    color TEXT,
    variant TEXT NOT NULL,
    result TEXT NOT NULL,
    plies INTEGER NOT NULL,
    fen TEXT NOT NULL,
    white TEXT NOT NULL,
    black TEXT NOT NULL,
    players TEXT NOT NULL, -- Both names in lower-case ASCII, for searching.
    event TEXT NOT NULL,
    date TEXT NOT NULL,
    own_tags TEXT, -- JSON: this visitor's tags for a played game, once they have edited them.
    PRIMARY KEY (id, visitor)
) STRICT;
CREATE INDEX entries_in_order ON entries (visitor, rank);
CREATE INDEX entries_in_play ON entries (visitor) WHERE kind = 'friend' AND status = 'playing';

-- How each visitor's first attempt at a puzzle went. Their rating is the first rating plus all the changes.
CREATE TABLE puzzle_results (
    visitor BLOB NOT NULL,
    puzzle TEXT NOT NULL,
    number INTEGER NOT NULL, -- The order of one visitor's results.
    outcome TEXT NOT NULL,
    change INTEGER NOT NULL,
    PRIMARY KEY (visitor, puzzle)
) STRICT, WITHOUT ROWID;
