"""The PC's local days. The box and the archive keep UTC."""

from datetime import date

import numpy as np

from montybox.plays.rounds import Ints

UNDATED = 0
# Every time zone's midnight falls on a quarter of an hour.
_STEP_S = 900


def local_days(utc: Ints) -> Ints:
    """Each time's day as `date.toordinal` gives it, or UNDATED."""
    steps, step_of = np.unique(utc // _STEP_S, return_inverse=True)
    days = [date.fromtimestamp(step * _STEP_S).toordinal() if step else UNDATED for step in steps.tolist()]
    return np.array(days, np.int64)[step_of]
