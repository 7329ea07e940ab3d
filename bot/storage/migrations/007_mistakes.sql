-- Each mistake as it was made, from a table, practice or the puzzle. A decision is the rules, the
-- chart's cell and the moves on offer. streak counts right answers since, and number orders a
-- player's mistakes from the oldest.
CREATE TABLE mistakes (
    user_id INTEGER NOT NULL,
    decision TEXT NOT NULL,
    preset TEXT NOT NULL,
    cell TEXT NOT NULL,
    question TEXT NOT NULL,
    streak INTEGER NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (user_id, decision)
) STRICT;

-- A puzzle keeps the edition that it was begun in. shared_in is channels' ids, with spaces between.
ALTER TABLE puzzles ADD COLUMN edition INTEGER NOT NULL DEFAULT 1;
ALTER TABLE puzzles ADD COLUMN shared_in TEXT NOT NULL DEFAULT '';
