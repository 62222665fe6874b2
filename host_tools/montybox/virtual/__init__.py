"""The virtual box: the unmodified firmware on fake pins."""
