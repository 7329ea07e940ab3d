-- What a player has changed of the casino rules with /myrules, as JSON. It belongs to no server.
CREATE TABLE own_rules (
    user_id INTEGER PRIMARY KEY,
    chosen TEXT NOT NULL
) STRICT;
