"""The SQLite archive: what it stores, how a box's log gets into it, and how a change is taken back."""
