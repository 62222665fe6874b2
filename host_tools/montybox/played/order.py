"""The order in which logs were played."""

import numpy as np

from montybox.played.rounds import Rounds


def in_order_of_play(rounds: Rounds) -> Rounds:
    """Sort the logs by their first dates, and then by name. Each log's rounds keep their order."""
    logs, codes = rounds.logs()
    if len(logs) < 2:
        return rounds
    utc = rounds.numbers["utc"]
    begun = np.full(len(logs), np.inf)  # So a log with no dates comes last.
    np.minimum.at(begun, codes, np.where(utc > 0, utc, np.inf))

    def sort_key(code: int) -> tuple[float, str, str]:
        ids = logs[code]
        box = "" if ids.is_table else ids.box  # A table's id is a hash, which would seem to shuffle them.
        return begun[code], box, ids.log

    rank_of_log = np.argsort(sorted(range(len(logs)), key=sort_key))
    ranks = rank_of_log[codes]
    if (np.diff(ranks) >= 0).all():
        return rounds
    return rounds.take(np.argsort(ranks, kind="stable"))
