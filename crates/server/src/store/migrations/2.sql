-- How each visitor's first attempt at a puzzle went. Their rating is the first rating plus all the changes.
CREATE TABLE puzzle_results (
    visitor BLOB NOT NULL,
    puzzle TEXT NOT NULL,
    number INTEGER NOT NULL, -- The order of one visitor's results.
    outcome TEXT NOT NULL,
    change INTEGER NOT NULL,
    PRIMARY KEY (visitor, puzzle)
) STRICT, WITHOUT ROWID;
