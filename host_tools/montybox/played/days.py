"""When rounds were played, in this computer's local days. The box and the archive keep UTC."""

from collections.abc import Sequence
from datetime import date

import numpy as np

from montybox.archive.pulls import Pull
from montybox.archive.same_round import trunk_of
from montybox.computer.clock import EARLIEST, LATEST
from montybox.played.coded import Ints
from montybox.played.rounds import LogIds, Rounds

UNDATED = 0
# Every time zone's midnight falls on a quarter of an hour, so one time in each quarter is enough to look up.
_STEP_S = 900


def local_days(utc: Ints) -> Ints:
    """Each time's day as `date.toordinal` gives it, or UNDATED."""
    if not utc.any():
        return np.full(len(utc), UNDATED)
    steps, step_of = np.unique(utc // _STEP_S, return_inverse=True)
    days = [date.fromtimestamp(step * _STEP_S).toordinal() if step else UNDATED for step in steps.tolist()]
    return np.array(days, np.int64)[step_of]


def between_pulls(rounds: Rounds, pulls: Sequence[Pull]) -> tuple[Ints, Ints]:
    """For each undated round, the times of the last pull before it and the first pull after it, or 0."""
    earliest = np.zeros(len(rounds), np.int64)
    latest = np.zeros(len(rounds), np.int64)
    undated = rounds.numbers["utc"] == 0
    if not (pulls and undated.any()):
        return earliest, latest
    logs, codes = rounds.logs()
    # A box that was restored from a backup uses numbers twice, so they do not tell the order of its rounds.
    restored = {trunk_of(ids.log) for ids in logs if ids.log != trunk_of(ids.log)}
    for code in np.unique(codes[undated]).tolist():
        own_pulls = _dated_pulls_of(logs[code], pulls)
        numbered = [pull.numbered for pull in own_pulls]
        if trunk_of(logs[code].log) in restored or numbered != sorted(numbered):
            continue
        in_this_log = undated & (codes == code)
        pulls_before = np.searchsorted(numbered, rounds.numbers["seq"][in_this_log])
        times = np.array([0, *(pull.utc for pull in own_pulls), 0])
        earliest[in_this_log] = times[pulls_before]
        latest[in_this_log] = times[pulls_before + 1]
    return earliest, latest


def _dated_pulls_of(ids: LogIds, pulls: Sequence[Pull]) -> list[Pull]:
    """The oldest first."""
    own = [pull for pull in pulls if pull.box == ids.box and pull.log == ids.log]
    dated = [pull for pull in own if EARLIEST < pull.utc < LATEST]
    return sorted(dated, key=lambda pull: (pull.utc, pull.numbered))
