"""Text that was pasted into the page, as the files that it was copied from."""

import re
from contextlib import suppress

from montybox.errors import MontyboxError
from montybox.languages.messages import lazy_gettext
from montybox_fw.formats import record

FEWEST_COMMAS = 3  # in a line of a log
_START_OF_A_LOG = re.compile(f"(?={record.MAGIC},)")


def files_in(pasted: str) -> dict[str, str]:
    """By name: one for each pupil's log, or else one table."""
    before, *logs = map(_lines_of_a_log, _START_OF_A_LOG.split(pasted))
    # Only its first line says whose a log is. Without that, its rounds would pass for the last pupil's.
    if _round_numbers(before) or not all(map(_counts_up, logs)):
        raise MontyboxError(
            lazy_gettext(
                'Some plays lack their first line, which begins with "{start}". '
                "Paste the whole of each text.",
                start=record.MAGIC,
            )
        )
    if not logs:
        return {"pasted.csv": pasted}
    return {f"pasted {number}.csv": "\n".join(log) + "\n" for number, log in enumerate(logs, start=1)}


def _lines_of_a_log(text: str) -> list[str]:
    """Such a line has no spaces. So greetings, quote marks and lost line breaks do no harm."""
    words = re.findall(r"[\w,]+(?:-[\w,]+)*", text)
    return [word for word in words if word.count(",") >= FEWEST_COMMAS]


def _round_numbers(lines: list[str]) -> list[int]:
    numbers = []
    for line in lines:
        with suppress(ValueError):
            numbers.append(record.decode(line).seq)
    return numbers


def _counts_up(log: list[str]) -> bool:
    numbers = _round_numbers(log)
    return numbers == sorted(set(numbers)) and log.count(record.COLUMNS) <= 1
