"""Real plays: the archive, importers, statistics and the audit."""
