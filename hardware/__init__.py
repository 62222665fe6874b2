"""The enclosure, its mechanism and its wiring as code. `python -m hardware` rebuilds every output."""
