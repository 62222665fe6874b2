"""Everything that turns the design into a picture or a cut file."""
