"""Live tables, the bank and server settings. Nothing here knows Discord."""
