"""What every game shares: the course of a round, the menu, the lamps and the screens."""
