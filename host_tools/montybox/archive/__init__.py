"""The SQLite archive: its tables, reading them, and filling them from a box."""
