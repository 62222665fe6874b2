"""Reads the report of `make test-board`."""

import re

from dev.board.report import Check


def failures(report):
    """The verdict of each check that did not pass."""
    verdicts = {check.value: re.search(rf"(?m)^(\w.*?) +{check}  ", report)[1] for check in Check}
    return {check: verdict for check, verdict in verdicts.items() if verdict != "ok"}
