"""One small class for each part of the box, given its pins or files."""
