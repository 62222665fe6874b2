"""Put rounds from several files together: each round once, and in the order of play."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from montybox.plays.logfile import UNKNOWN_BOX
from montybox.plays.rounds import Play, Rounds, changes


def merge(parts: Sequence[Rounds]) -> tuple[Rounds, list[str]]:
    """Also returns warnings. Of two copies of a round, the first with a label is kept."""
    rounds = _with_boxes(Rounds.joined(parts))
    _, logs = rounds.coded(lambda play: (play.box, play.log))
    seq = rounds.numbers["seq"]
    if ((np.diff(logs) > 0) | ((np.diff(logs) == 0) & (np.diff(seq) > 0))).all():
        return rounds, []
    order = np.lexsort((rounds.where(lambda play: not play.label), seq, logs))
    first = changes(logs[order]) | changes(seq[order])
    merged = rounds.take(order[first])
    # A pull can date a round that the box's own file leaves undated.
    merged.numbers["utc"] = np.maximum.reduceat(rounds.numbers["utc"][order], np.flatnonzero(first))
    _, contents = rounds.coded(lambda play: play._replace(label="", source=""))
    clashes = order[changes(contents[order]) & ~first]
    if not len(clashes):
        return merged, []
    example = f"round {seq[clashes[0]]} of {rounds.plays[rounds.codes[clashes[0]]].log}"
    return merged, [f"The files disagree about some rounds, such as {example}. Each was counted once."]


def in_order(rounds: Rounds) -> Rounds:
    """Merged rounds, with the logs sorted by their first date and then by name."""
    names, logs = rounds.coded(lambda play: (play.box, play.log))
    if len(names) < 2:
        return rounds
    utc = rounds.numbers["utc"]
    begun = np.full(len(names), np.inf)
    np.minimum.at(begun, logs, np.where(utc > 0, utc, np.inf))
    ranks = np.argsort(sorted(range(len(names)), key=lambda log: (begun[log], names[log])))[logs]
    return rounds if (np.diff(ranks) >= 0).all() else rounds.take(np.argsort(ranks, kind="stable"))


def _with_boxes(rounds: Rounds) -> Rounds:
    """A segment with a damaged header still has its log's id, which other files may tie to a box."""
    owners = {play.log: play for play in rounds.plays if play.box != UNKNOWN_BOX}

    def owned(play: Play) -> Play:
        owner = owners.get(play.log, play) if play.box == UNKNOWN_BOX else play
        return play._replace(box=owner.box, source=owner.source)

    return replace(rounds, plays=[owned(play) for play in rounds.plays])
