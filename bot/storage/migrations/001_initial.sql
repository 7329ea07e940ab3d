-- Migrations are written for SQLite; postgres.py swaps three words. Times are Unix seconds.
-- A table's first column is its primary key, and it comes after the tables it refers to:
-- copying a database relies on both.

CREATE TABLE meta (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- Guild 0 stands for all direct messages.
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    removed_at INTEGER
) STRICT;

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES servers,
    balance_cents INTEGER NOT NULL DEFAULT 0 CHECK (balance_cents >= 0),
    held_cents INTEGER NOT NULL DEFAULT 0 CHECK (held_cents >= 0),
    closed INTEGER NOT NULL DEFAULT 0,
    last_bet_cents INTEGER NOT NULL DEFAULT 0,
    daily_day INTEGER NOT NULL DEFAULT 0,
    daily_streak INTEGER NOT NULL DEFAULT 0,
    rebuy_at INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX accounts_by_worth
    ON accounts (guild_id, closed, (balance_cents + held_cents) DESC, id, balance_cents, held_cents);

-- The only place that holds a Discord user's id or name.
CREATE TABLE players (
    account_id INTEGER PRIMARY KEY REFERENCES accounts,
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (user_id, guild_id)
) STRICT;

-- The ledger. Each entry has three legs: the spendable bankroll, the stakes held, and the house.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account_id INTEGER NOT NULL REFERENCES accounts,
    kind TEXT NOT NULL,
    balance_cents INTEGER NOT NULL,
    held_cents INTEGER NOT NULL,
    house_cents INTEGER NOT NULL,
    worth_after_cents INTEGER NOT NULL,
    round_id INTEGER,
    other_account_id INTEGER,
    made_at INTEGER NOT NULL,
    CHECK (balance_cents + held_cents + house_cents = 0)
) STRICT;
CREATE INDEX entries_by_account ON entries (account_id, id);

CREATE TABLE stats (
    account_id INTEGER PRIMARY KEY REFERENCES accounts,
    guild_id INTEGER NOT NULL,
    hands INTEGER NOT NULL DEFAULT 0,
    wins INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    pushes INTEGER NOT NULL DEFAULT 0,
    naturals INTEGER NOT NULL DEFAULT 0,
    net_cents INTEGER NOT NULL DEFAULT 0,
    biggest_win_cents INTEGER NOT NULL DEFAULT 0,
    win_streak INTEGER NOT NULL DEFAULT 0,
    loss_streak INTEGER NOT NULL DEFAULT 0,
    longest_win_streak INTEGER NOT NULL DEFAULT 0,
    longest_loss_streak INTEGER NOT NULL DEFAULT 0,
    decisions INTEGER NOT NULL DEFAULT 0,
    best_decisions INTEGER NOT NULL DEFAULT 0,
    mistakes_cents INTEGER NOT NULL DEFAULT 0,
    mistakes_microbets INTEGER NOT NULL DEFAULT 0
) STRICT;
-- These three must match the boards in leaderboards.py word for word, or they are not used.
-- A score's own columns come last, so that counting a rank never visits the table.
CREATE INDEX stats_by_net ON stats (guild_id, net_cents DESC, account_id) WHERE hands > 0;
CREATE INDEX stats_by_win_rate
    ON stats (guild_id, (wins * 1000000 / hands) DESC, account_id, wins, hands) WHERE hands >= 20;
CREATE INDEX stats_by_skill ON stats
    (guild_id, (-mistakes_microbets / decisions) DESC, account_id, mistakes_microbets, decisions)
    WHERE decisions >= 20;

-- A round is numbered before it takes bets; the rest is filled in when it is settled.
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES servers,
    channel_id INTEGER NOT NULL,
    record TEXT,
    accounts TEXT,
    awaits_grading INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX rounds_by_guild ON rounds (guild_id);
CREATE INDEX rounds_to_grade ON rounds (id) WHERE awaits_grading = 1;

-- version counts writes; revision counts the ones that change what players see.
CREATE TABLE tables (
    channel_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES servers,
    version INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    is_open INTEGER NOT NULL,
    round_id INTEGER NOT NULL,
    last_round_id INTEGER,
    state TEXT NOT NULL,
    shown_revision INTEGER NOT NULL DEFAULT 0,
    shown_round_id INTEGER,
    shown_message_id INTEGER
) STRICT;
CREATE INDEX tables_by_guild ON tables (guild_id);

CREATE TABLE receipts (
    interaction_id INTEGER PRIMARY KEY
) STRICT;

-- The waits that outlive a forgotten player, under a keyed hash of their id.
CREATE TABLE waits (
    fingerprint TEXT PRIMARY KEY,
    daily_day INTEGER NOT NULL,
    rebuy_at INTEGER NOT NULL,
    balance_cents INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
