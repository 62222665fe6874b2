"""What the box stores and sends. The PC reads and writes these with the same code."""
