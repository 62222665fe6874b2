"""Rounds in memory: what they hold, which file they came from, and how some of them are chosen."""
