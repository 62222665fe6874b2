"""Find, flash, pull and set up a box: the only code that imports mpremote or serial."""
