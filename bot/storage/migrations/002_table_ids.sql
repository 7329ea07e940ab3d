-- A table has an id of its own: see tables.py. guild_id is the server whose bankrolls pay.
-- The channel's column is renamed so that version 1, still running in a deploy, fails to find it
-- instead of writing over another table in the same channel.
CREATE TABLE new_tables (
    id INTEGER PRIMARY KEY,
    in_channel_id INTEGER NOT NULL,
    is_private INTEGER NOT NULL DEFAULT 0,
    guild_id INTEGER NOT NULL REFERENCES servers,
    version INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    is_open INTEGER NOT NULL,
    due_at INTEGER,
    round_id INTEGER NOT NULL,
    last_round_id INTEGER,
    state TEXT NOT NULL,
    shown_revision INTEGER NOT NULL DEFAULT 0,
    shown_round_id INTEGER,
    shown_message_id INTEGER
) STRICT;
INSERT INTO new_tables
    SELECT channel_id, channel_id, 0, guild_id, version, revision, is_open, NULL, round_id,
        last_round_id, state, shown_revision, shown_round_id, shown_message_id
    FROM tables;
DROP TABLE tables;
ALTER TABLE new_tables RENAME TO tables;
CREATE INDEX tables_by_guild ON tables (guild_id);

-- Whether the round took its first bet before its commitment had been shown.
ALTER TABLE rounds ADD COLUMN commitment_unseen INTEGER NOT NULL DEFAULT 0;
