"""The numbers of rounds or rows as a user types them: 5, 41-80, or 81- for all from there on."""

import re
from collections.abc import Sequence

import numpy as np

from montybox.errors import ArgumentError, Flag
from montybox.languages.messages import lazy_gettext
from montybox.played.coded import Bools, Ints

_RANGE = re.compile(r"(?P<first>\d{1,10})?\s*(?:(?P<dash>-|–|to)\s*(?P<last>\d{1,10})?)?")
_NO_END = 10**10


def range_from(given: str | int | range, argument: str) -> range:
    """`argument` is what to call it in a message."""
    if isinstance(given, range) and given.step == 1:  # Only the ends are used, so another step is refused.
        return given
    typed = _RANGE.fullmatch(str(given).strip())
    if typed and (typed["first"] or typed["last"]):
        first = int(typed["first"] or 1)
        last = int(typed["last"] or _NO_END) if typed["dash"] else first
        if first <= last:
            return range(first, last + 1)
    wrong = lazy_gettext(
        "{argument} must be numbers like 41-80, with the lower first, not '{given}'.",
        argument=Flag(argument),
        given=given,
    )
    raise ArgumentError(wrong)


def ranges_of(numbers: Sequence[int]) -> list[range]:
    """Rising numbers as runs: 1, 2, 3 and 7 become 1-3 and 7."""
    ranges: list[range] = []
    for number in numbers:
        if ranges and ranges[-1].stop == number:
            ranges[-1] = range(ranges[-1].start, number + 1)
        else:
            ranges.append(range(number, number + 1))
    return ranges


def as_typed(ranges: Sequence[range]) -> str:
    """In the form that `range_from` reads, with commas between."""
    return ",".join(map(_one_as_typed, ranges))


def _one_as_typed(numbers: range) -> str:
    first, last = numbers[0], numbers[-1]
    if last == _NO_END:
        return f"{first}-"
    return str(first) if first == last else f"{first}-{last}"


def is_in_any(numbers: Ints, ranges: Sequence[range]) -> Bools:
    found = np.zeros(len(numbers), np.bool_)
    for each in ranges:
        found |= (each.start <= numbers) & (numbers < each.stop)
    return found
