-- ms_left is what remains on the stage's clock, and ends_at is when that would run out.
-- card_stage is the stage that the card was last brought up to.
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES servers,
    channel_id INTEGER NOT NULL,
    plan TEXT NOT NULL,
    stage TEXT NOT NULL,
    stage_began_at INTEGER NOT NULL,
    ms_left INTEGER,
    ends_at INTEGER,
    called_off TEXT,
    card_id INTEGER NOT NULL DEFAULT 0,
    card_stage TEXT
) STRICT;
CREATE INDEX tournaments_by_channel ON tournaments (channel_id, id);
CREATE UNIQUE INDEX tournaments_under_way ON tournaments (channel_id) WHERE stage <> 'over';

-- Ids are in the order of entry. The account is the player's own, in that server.
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    account_id INTEGER NOT NULL REFERENCES accounts,
    UNIQUE (tournament_id, account_id)
) STRICT;

-- One entrant's chips in one stage. They are an account of their own: see stacks.py.
CREATE TABLE stacks (
    account_id INTEGER PRIMARY KEY REFERENCES accounts,
    owner_id INTEGER NOT NULL REFERENCES accounts,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    stage TEXT NOT NULL,
    table_id INTEGER NOT NULL,
    rounds_played INTEGER NOT NULL DEFAULT 0,
    ending TEXT,
    last_entry_id INTEGER NOT NULL DEFAULT 0,
    UNIQUE (tournament_id, stage, owner_id)
) STRICT;
CREATE INDEX stacks_by_owner ON stacks (owner_id);
CREATE INDEX entrants_by_account ON entrants (account_id);

ALTER TABLE stats ADD COLUMN titles INTEGER NOT NULL DEFAULT 0;
