-- The players are their own accounts in the server. opponent_id is empty while anyone may accept.
-- last_secret is the last round's, from which the others follow: see blackjack/shuffle.py.
-- due_at is when the stage runs out. revision counts what changes the message.
CREATE TABLE duels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES servers,
    channel_id INTEGER NOT NULL,
    challenger_id INTEGER NOT NULL REFERENCES accounts,
    opponent_id INTEGER REFERENCES accounts,
    plan TEXT NOT NULL,
    stake_cents INTEGER NOT NULL,
    last_secret TEXT NOT NULL,
    client_seed TEXT NOT NULL,
    challenged_at INTEGER NOT NULL,
    accepted_at INTEGER,
    due_at INTEGER,
    ended_at INTEGER,
    called_off TEXT,
    winner_id INTEGER,
    stake_paid INTEGER NOT NULL DEFAULT 0,
    message_id INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 1,
    shown_revision INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX duels_by_challenger ON duels (challenger_id);
CREATE INDEX duels_by_opponent ON duels (opponent_id);
CREATE INDEX duels_by_guild ON duels (guild_id, ended_at);
CREATE INDEX duels_by_end ON duels (ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX duels_by_deadline ON duels (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX duels_to_show ON duels (id) WHERE shown_revision < revision;

-- How often one player has beaten another. It outlasts the duels, which are pruned.
CREATE TABLE duel_wins (
    winner_id INTEGER NOT NULL REFERENCES accounts,
    loser_id INTEGER NOT NULL REFERENCES accounts,
    wins INTEGER NOT NULL,
    PRIMARY KEY (winner_id, loser_id)
) STRICT;
CREATE INDEX duel_wins_by_loser ON duel_wins (loser_id);

-- A stack now belongs to a tournament or to a duel.
CREATE TABLE new_stacks (
    account_id INTEGER PRIMARY KEY REFERENCES accounts,
    owner_id INTEGER NOT NULL REFERENCES accounts,
    tournament_id INTEGER REFERENCES tournaments,
    stage TEXT NOT NULL,
    table_id INTEGER NOT NULL,
    rounds_played INTEGER NOT NULL DEFAULT 0,
    ending TEXT,
    last_entry_id INTEGER NOT NULL DEFAULT 0,
    duel_id INTEGER REFERENCES duels
) STRICT;
INSERT INTO new_stacks
    SELECT account_id, owner_id, tournament_id, stage, table_id, rounds_played, ending,
        last_entry_id, CAST(NULL AS BIGINT)
    FROM stacks;
DROP TABLE stacks;
ALTER TABLE new_stacks RENAME TO stacks;
CREATE UNIQUE INDEX stacks_by_tournament ON stacks (tournament_id, stage, owner_id);
CREATE UNIQUE INDEX stacks_by_duel ON stacks (duel_id, owner_id);
CREATE INDEX stacks_by_owner ON stacks (owner_id);
CREATE INDEX stacks_by_table ON stacks (table_id);

ALTER TABLE stats ADD COLUMN duels_won INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN duels_lost INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN duels_tied INTEGER NOT NULL DEFAULT 0;
