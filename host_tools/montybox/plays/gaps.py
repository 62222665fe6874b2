"""Rounds that a box numbered and that are not here."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from montybox.errors import Notice

NAMED_GAPS = 6


class Gap(NamedTuple):
    log: str
    first: int
    last: int


def find_gaps(log: str, held: ArrayLike, first: int, last: int) -> list[Gap]:
    """Among the numbers from `first` to `last`."""
    numbers = np.sort(
        np.concatenate([[first - 1, last + 1], np.clip(held, first - 1, last + 1)]).astype(np.int64)
    )
    jumps = np.flatnonzero(np.diff(numbers) > 1)
    return [Gap(log, int(numbers[at]) + 1, int(numbers[at + 1]) - 1) for at in jumps]


def count_missing(gaps: list[Gap]) -> int:
    return sum(gap.last - gap.first + 1 for gap in gaps)


def gap_notices(gaps: list[Gap]) -> list[Notice]:
    if not gaps:
        return []
    named = [
        f"{gap.first:,}{f' to {gap.last:,}' * (gap.last > gap.first)} of log {gap.log}"
        for gap in gaps[:NAMED_GAPS]
    ]
    count = count_missing(gaps)
    return [
        Notice(
            f"Missing: {count:,} numbered {'round' if count == 1 else 'rounds'} "
            f"({'; '.join(named)}{'; and more' * (len(gaps) > NAMED_GAPS)}). If another computer has "
            "pulled the "
            "box, import its archive. If none has, they were lost to damage or deleted.",
            "The command is `montybox import FILE`.",
        )
    ]
