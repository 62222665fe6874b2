"""The puzzles' results as text, JSON and plots."""
