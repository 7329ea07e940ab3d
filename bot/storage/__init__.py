"""The database: drivers, the ledger, tables and history."""
