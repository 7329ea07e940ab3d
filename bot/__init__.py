"""The application: command line, storage, live tables and their Discord interface."""
