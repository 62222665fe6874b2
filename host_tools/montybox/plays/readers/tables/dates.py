"""A table's column of dates. One order of day and month has to fit the whole column."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache

from montybox.errors import Notice
from montybox.plays.readers.tables.cells import plain
from montybox.words import told

DAY_FIRST, MONTH_FIRST = "dmy", "mdy"
_MONTHS = re.findall(
    r"\w+", "january february march april may june july august september october november december"
)
_TIME = re.compile(
    r"(?:^|[\sT,]+)(\d{1,2}):(\d\d)(?::(\d\d))?(?:\.\d+)?\s*(?:([ap])\.?\s?m\.?)?.*", re.IGNORECASE
)
_NUMBERS = re.compile(r"(\d{1,4})([-/.]) ?(\d{1,2})\2 ?(\d{1,4})\.?")
# A date that has lost its format: a spreadsheet's count of days, here for the years 2009 to 2064.
_SERIAL, _SERIAL_ZERO = re.compile(r"[45]\d{4}([.,]\d+)?"), datetime(1899, 12, 30)
_ZONED = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[-+]\d\d:?\d\d)")


def is_date(cell: str) -> bool:
    return any(_moment(cell, order) for order in (DAY_FIRST, MONTH_FIRST))


def read_dates(
    name: str, header: str, cells: Sequence[str], order: str | None
) -> tuple[list[int], list[Notice]]:
    """The UTC of each of the column's different cells, or 0, and warnings."""
    is_in_doubt = not order and any(
        "/" in cell or (_NUMBERS.match(cell.strip()) and not cell.strip()[:4].isdigit()) for cell in cells
    )
    readings = {
        each: [_moment(cell, each) for cell in cells]
        for each in ([DAY_FIRST, MONTH_FIRST] if is_in_doubt else [order or DAY_FIRST])
    }
    most = max(sum(map(bool, times)) for times in readings.values())
    times, *rivals = [times for times in readings.values() if sum(map(bool, times)) == most]
    if rivals and rivals[0] != times:
        example = next(cell for cell, one, other in zip(cells, times, rivals[0], strict=True) if one != other)
        what = told(
            '{name}: "{example}" could have the day or the month first, so no round was dated.',
            name=name,
            example=example,
        )
        return [0] * len(cells), [Notice(what, f"Add --dates {DAY_FIRST} or --dates {MONTH_FIRST}.")]
    unread = [
        cell
        for cell, time in zip(cells, times, strict=True)
        if cell.strip() and not time and plain(cell) != plain(header)
    ]
    return times, [
        Notice(
            told('{name}: rounds with a date such as "{cell}" count as undated.', name=name, cell=cell[:40])
        )
        for cell in unread[:1]
    ]


def _moment(cell: str, order: str) -> int:
    cell = cell.strip()[:100]
    with suppress(ValueError, OverflowError, OSError):
        if _ZONED.fullmatch(cell):
            return max(0, int(datetime.fromisoformat(cell).timestamp()))
        if _SERIAL.fullmatch(cell):
            return int((_SERIAL_ZERO + timedelta(float(cell.replace(",", ".")))).timestamp())
        time = _TIME.search(cell)
        if day := _day(cell[: time.start()] if time else cell, order):
            hour, minute, second = (int(part or 0) for part in time.groups()[:3]) if time else (0, 0, 0)
            hour = hour % 12 + 12 * (time[4].lower() == "p") if time and time[4] else hour
            return int(datetime(*day, hour, minute, second).timestamp())
    return 0


@lru_cache(maxsize=4096)
def _day(text: str, order: str) -> tuple[int, int, int] | None:
    if numbers := _NUMBERS.fullmatch(text):
        first, middle, last = map(int, numbers.group(1, 3, 4))
        if len(numbers[1]) == 4:
            year, month, day = first, middle, last
        else:  # Wherever dates are written with points, the day comes first.
            year, month, day = (
                (last, middle, first) if order == DAY_FIRST or numbers[2] == "." else (last, first, middle)
            )
    else:
        words = plain(re.sub(r"(?<=\d)(st|nd|rd|th|er)\b|[-.,]", " ", text)).split()
        months = [
            number
            for number, name in enumerate(_MONTHS, 1)
            if any(len(word) > 2 and name.startswith(word) for word in words)
        ]
        digits = [int(word) for word in words if word.isdecimal()]
        if len(months) != 1 or len(digits) != 2:
            return None
        month, (day, year) = months[0], digits[::-1] if digits[0] > 31 else digits
    year += 2000 * (year < 100)
    return (year, month, day) if 1971 <= year < 2100 else None
