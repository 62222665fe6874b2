"""`make test-board`: try Montybox on a spare Pico, and print a report. `checks.py` gives the steps."""
