-- starts_at is the next night, and due_at is when the row next needs attention: the opening of
-- that night's sign-up or, once the schedule has ended, its deletion. The organiser is an account.
CREATE TABLE schedules (
    channel_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES servers,
    organiser_id INTEGER,
    choices TEXT NOT NULL,
    starts_at INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    empty_nights INTEGER NOT NULL,
    ended TEXT
) STRICT;
CREATE INDEX schedules_by_guild ON schedules (guild_id);
CREATE INDEX schedules_by_due_time ON schedules (due_at);

-- What is left to do for a tournament that a schedule opened.
CREATE TABLE nights (
    tournament_id INTEGER PRIMARY KEY REFERENCES tournaments,
    organiser_id INTEGER,
    parent_channel_id INTEGER,
    ping_role_id INTEGER,
    champion_role_id INTEGER
) STRICT;

-- Whom the bot has given a champion's role. It cannot list a role's members.
CREATE TABLE champions (
    role_id INTEGER NOT NULL,
    account_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL REFERENCES servers,
    PRIMARY KEY (role_id, account_id)
) STRICT;

-- A month is counted from January of year 0.
CREATE TABLE season_points (
    guild_id INTEGER NOT NULL REFERENCES servers,
    month INTEGER NOT NULL,
    account_id INTEGER NOT NULL,
    points INTEGER NOT NULL,
    played INTEGER NOT NULL,
    PRIMARY KEY (guild_id, month, account_id)
) STRICT;

-- Who may not enter again. It is a keyed hash of the player, so that it outlasts /forgetme.
CREATE TABLE removals (
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (tournament_id, fingerprint)
) STRICT;

-- A scheduled tournament that has not started by starts_by is skipped.
ALTER TABLE tournaments ADD COLUMN starts_by INTEGER;

ALTER TABLE entrants ADD COLUMN mentioned INTEGER NOT NULL DEFAULT 0;
UPDATE entrants SET mentioned = 1
WHERE tournament_id IN (SELECT id FROM tournaments WHERE stage = 'heat');
