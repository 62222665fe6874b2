"""Everything that runs on the Pico."""
