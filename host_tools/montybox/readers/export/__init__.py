"""The export: a CSV that Excel opens cleanly, and that reads back as the same rounds. See docs/formats.md."""
