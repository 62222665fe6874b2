"""Which rounds the files should hold, going by their numbers, and do not."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from montybox.archive.same_round import trunk_of
from montybox.played.coded import Ints, run_starts, split_into_runs
from montybox.played.gaps import Gap, find_gaps
from montybox.played.origins import ARCHIVE, LOG, FileContents
from montybox.played.rounds import Rounds


def gaps_in(merged: Rounds, parts: Sequence[FileContents]) -> list[Gap]:
    """An archive should hold each log from round 1, and a copied log from wherever it starts.

    Nothing is expected of an export, which may have been filtered, or of a table.
    """
    unfiltered = [part for part in parts if part.origin.kind in (ARCHIVE, LOG)]
    if not unfiltered:
        return []
    # A round that the user has removed is not missing.
    known = Rounds.joined([merged, *(part.removed for part in parts if len(part.removed))])
    held = _numbers_by_log(known)
    expected: defaultdict[str, list[int]] = defaultdict(list)  # These numbers, and all between them.
    for part in unfiltered:
        in_this_file = held if part.rounds is known else _numbers_by_log(part.rounds)
        for log, numbers in in_this_file.items():
            first = 1 if part.origin.kind == ARCHIVE else int(numbers[0])
            expected[log] += [first, int(numbers[-1])]
        for pull in part.records.pulls:
            expected[pull.log] += [1, pull.numbered]
    tables = {trunk_of(ids.log) for ids in known.log_ids.values if ids.is_table}
    gaps = []
    for log, ends in expected.items():
        first, last = min(ends), max(ends)
        if log not in tables and not (log in held and _is_unbroken(held[log], first, last)):
            gaps += find_gaps(log, held.get(log, []), first, last)
    return gaps


def _numbers_by_log(rounds: Rounds) -> dict[str, Ints]:
    """The different numbers in each log and its branches, from the lowest."""
    logs, codes = rounds.log_ids.coded(lambda ids: trunk_of(ids.log))
    order = np.lexsort((rounds.numbers["seq"], codes))  # by log, and then by number
    order = order[run_starts(codes[order], rounds.numbers["seq"][order])]
    codes = codes[order]
    numbers = split_into_runs(rounds.numbers["seq"][order], by=codes)
    return {logs[code]: own for code, own in zip(codes[run_starts(codes)].tolist(), numbers, strict=True)}


def _is_unbroken(numbers: Ints, first: int, last: int) -> bool:
    """Much quicker than looking for gaps, which matters since each pupil has a log."""
    return bool(numbers[0] == first and numbers[-1] == last and len(numbers) == last - first + 1)
