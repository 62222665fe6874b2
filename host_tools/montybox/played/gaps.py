"""Rounds that a box numbered and that are not here."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from montybox.errors import Notice
from montybox.languages.messages import Message, joined, lazy_gettext, lazy_ngettext

NAMED_GAPS = 6


class Gap(NamedTuple):
    log: str
    first: int
    last: int


def find_gaps(log: str, held: ArrayLike, first: int, last: int) -> list[Gap]:
    """The runs of numbers from `first` to `last` that are not among those `held`."""
    # With a number just outside each end, a gap at an end is a jump like any other.
    before, after = first - 1, last + 1
    numbers = np.sort(np.concatenate([[before, after], np.clip(held, before, after)]).astype(np.int64))
    jumps = np.flatnonzero(np.diff(numbers) > 1)
    return [Gap(log, first=int(numbers[at]) + 1, last=int(numbers[at + 1]) - 1) for at in jumps]


def count_missing(gaps: list[Gap]) -> int:
    return sum(gap.last - gap.first + 1 for gap in gaps)


def gap_notices(gaps: list[Gap]) -> list[Notice]:
    if not gaps:
        return []
    named = [_named(gap) for gap in gaps[:NAMED_GAPS]]
    if len(gaps) > NAMED_GAPS:
        named.append(lazy_gettext("and more"))
    missing = lazy_ngettext(
        "Missing: {count} numbered round ({gaps}).",
        "Missing: {count} numbered rounds ({gaps}).",
        count_missing(gaps),
        gaps=joined(*named, between="; "),
    )
    advice = lazy_gettext(
        "If another computer has pulled the box, import its archive, with every class. If none has, they "
        "were lost to damage or deleted."
    )
    return [Notice(joined(missing, advice), "The command is `montybox import FILE`.")]


def _named(gap: Gap) -> Message:
    numbers: int | Message = gap.first
    if gap.last > gap.first:
        numbers = lazy_gettext("{low} to {high}", low=gap.first, high=gap.last)
    return lazy_gettext("{numbers} of log {log}", numbers=numbers, log=gap.log)
