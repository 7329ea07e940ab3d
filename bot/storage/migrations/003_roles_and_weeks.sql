-- Only a 'player' is listed: see Role in accounts.py.
ALTER TABLE accounts ADD COLUMN role TEXT NOT NULL DEFAULT 'player';
DROP INDEX accounts_by_worth;
CREATE INDEX accounts_by_worth
    ON accounts (guild_id, (balance_cents + held_cents) DESC, id, balance_cents, held_cents)
    WHERE closed = 0 AND role = 'player';

-- Each player's latest even and odd week, and their winnings in it: see weeks.py.
ALTER TABLE stats ADD COLUMN even_week INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN even_net_cents INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN odd_week INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN odd_net_cents INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN weeks_won INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN last_week_won INTEGER NOT NULL DEFAULT 0;
-- The latest week whose champion has been decided.
ALTER TABLE servers ADD COLUMN decided_week INTEGER NOT NULL DEFAULT 0;

-- They start from the ledger, less what a /bank reset has wiped.
CREATE VIEW weeks_played AS
    SELECT account_id, week, SUM(net_cents) AS net_cents,
        ROW_NUMBER() OVER (PARTITION BY account_id, week % 2 ORDER BY week DESC) AS recency
    FROM (
        SELECT account_id, (made_at + 259200) / 604800 AS week, -house_cents AS net_cents
        FROM entries LEFT JOIN (
            SELECT account_id, MAX(id) AS reset_id FROM entries WHERE kind = 'reset'
            GROUP BY account_id
        ) AS resets USING (account_id)
        WHERE kind = 'settlement' AND id > COALESCE(reset_id, 0)
    ) AS settlements
    GROUP BY account_id, week;
UPDATE stats SET even_week = week, even_net_cents = played.net_cents FROM weeks_played AS played
    WHERE played.account_id = stats.account_id AND recency = 1 AND week % 2 = 0;
UPDATE stats SET odd_week = week, odd_net_cents = played.net_cents FROM weeks_played AS played
    WHERE played.account_id = stats.account_id AND recency = 1 AND week % 2 = 1;
DROP VIEW weeks_played;
-- Only a server's last two weeks are now known in full, so only they get a champion.
UPDATE servers SET decided_week = latest.week - 2 FROM (
    SELECT guild_id, MAX(CASE WHEN even_week > odd_week THEN even_week ELSE odd_week END) AS week
    FROM stats GROUP BY guild_id
) AS latest WHERE latest.guild_id = servers.guild_id AND latest.week > 2;

CREATE INDEX stats_by_even_week ON stats (guild_id, even_week, even_net_cents DESC, account_id);
CREATE INDEX stats_by_odd_week ON stats (guild_id, odd_week, odd_net_cents DESC, account_id);
