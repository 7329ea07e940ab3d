"""The database.

`database` is what a driver offers, and `opening` opens one. Every other module here holds the SQL
for one kind of record. The drivers are in `drivers/`, and the host's jobs are in `upkeep/`.
"""
