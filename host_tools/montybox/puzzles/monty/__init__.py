"""The Monty Hall game: its rules, its exact answer, and two simulators that know nothing of that answer."""
