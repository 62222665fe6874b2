"""What the commands do. Nothing here prints or reads a key: a `Face` is handed in for that."""
