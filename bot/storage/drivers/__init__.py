"""SQLite and PostgreSQL, each as the `Database` of bot/storage/database.py."""
