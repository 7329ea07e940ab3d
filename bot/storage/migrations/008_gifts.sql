-- Pruning finds the other half of a gift without reading the rest of that account's entries.
CREATE INDEX entries_gifts ON entries (account_id, made_at, other_account_id) WHERE kind = 'gift';
