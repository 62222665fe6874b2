"""The box in a browser: one page, for the virtual box and for the mirror of a real one."""
