"""The game and its formats. Pure: no hardware, no clock, no files."""
