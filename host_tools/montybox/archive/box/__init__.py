"""A box's log as it lies in flash: the segments, and the notes that computers keep beside them."""
