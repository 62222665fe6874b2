"""The report on real plays: in the terminal, as JSON and as one HTML page."""
