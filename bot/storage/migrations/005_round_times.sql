-- When each round was settled, which for earlier rounds only the ledger knows.
ALTER TABLE rounds ADD COLUMN settled_at INTEGER;
UPDATE rounds SET settled_at = paid.made_at
    FROM (
        SELECT round_id, MAX(made_at) AS made_at FROM entries
        WHERE kind = 'settlement' GROUP BY round_id
    ) AS paid
    WHERE paid.round_id = rounds.id;
CREATE INDEX rounds_by_time ON rounds (settled_at) WHERE settled_at IS NOT NULL;

-- Pruning folds an account's old entries into this one.
CREATE UNIQUE INDEX entries_carried ON entries (account_id) WHERE kind = 'carried';
