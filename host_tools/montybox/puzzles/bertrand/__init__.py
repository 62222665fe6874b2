"""Bertrand's box: the boxes, the exact answer, and simulators that know nothing of that answer."""
