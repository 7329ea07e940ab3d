"""The replies to commands other than the table itself."""
