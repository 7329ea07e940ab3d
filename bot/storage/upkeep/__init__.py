"""Looking after a whole database: migrations, backups, copies, pruning and the audit."""
