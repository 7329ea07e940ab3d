-- A ban outlives a forgotten player, so it is kept under a keyed hash of their id.
CREATE TABLE bans (
    fingerprint TEXT PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES servers
) STRICT;
CREATE INDEX bans_by_guild ON bans (guild_id);

-- While they have an account it is marked too, so that play needs no statement to find out.
ALTER TABLE accounts ADD COLUMN banned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN ban_reason TEXT NOT NULL DEFAULT '';
CREATE INDEX accounts_banned ON accounts (guild_id, id) WHERE banned = 1;
