"""The reports' page: its routes, the work behind them, and the process that does that work."""
