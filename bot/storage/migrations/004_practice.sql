-- These belong to a Discord user and to no server, so only /forgetme deletes them.

CREATE TABLE practice (
    user_id INTEGER PRIMARY KEY,
    state TEXT NOT NULL
) STRICT;

-- Mistakes at real tables wait here for the player's next practice, which keeps grading cheap.
CREATE TABLE table_mistakes (
    user_id INTEGER NOT NULL,
    cell TEXT NOT NULL,
    PRIMARY KEY (user_id, cell)
) STRICT;

-- day counts UTC days from 1970. moves is the answers so far, with spaces between.
CREATE TABLE puzzles (
    user_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    moves TEXT NOT NULL DEFAULT '',
    last_press_id INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, day)
) STRICT;
