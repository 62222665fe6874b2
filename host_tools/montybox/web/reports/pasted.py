"""Text that was pasted into the page, as the files that it was copied from."""

import re

from montybox_fw.formats.record import MAGIC

FEWEST_COMMAS = 3  # in a line of a log
_START_OF_A_LOG = re.compile(f"(?={MAGIC},)")


def files_in(pasted: str) -> dict[str, str]:
    """By name: one for each pupil's log, or else one table."""
    _, *logs = _START_OF_A_LOG.split(pasted)
    if not logs:
        return {"pasted.csv": pasted}
    return {f"pasted {number}.csv": _only_its_lines(log) for number, log in enumerate(logs, start=1)}


def _only_its_lines(log: str) -> str:
    """A line of a log has no spaces. So greetings, quote marks and lost line breaks do no harm."""
    words = re.findall(r"[\w,]+(?:-[\w,]+)*", log)
    return "".join(f"{word}\n" for word in words if word.count(",") >= FEWEST_COMMAS)
