"""Game nights: tournaments that repeat, and the mentions and roles that go with them."""
