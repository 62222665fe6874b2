"""Each puzzle with its exact answer and, apart from it, its simulation."""
