"""Tables, plots and pages. Nothing here computes a result."""
