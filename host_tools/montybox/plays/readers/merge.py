"""Put rounds from several files together: each round once, and in the order of play."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from montybox.archive.box.segment import BRANCH, UNKNOWN_BOX, trunk_of
from montybox.errors import Notice
from montybox.plays.gaps import Gap, find_gaps
from montybox.plays.origins import ARCHIVE, EXPORT, LOG, Part
from montybox.plays.rounds import Coder, Flags, Ints, Play, Rounds, changes
from montybox.words import told

NAMED_CLASHES = 5


def merge(parts: Sequence[Part]) -> tuple[Rounds, list[Notice]]:
    """Also returns warnings. The order of the files makes no difference.

    Two copies are one round if box, log, number and play are the same. A different play under the same
    number is another round: the box was restored from a backup, and used the number again.
    """
    rounds = _with_boxes(Rounds.joined([part.rounds for part in parts]))
    if len(parts) == 1 and _is_in_order(rounds):
        return rounds, []
    numbers = rounds.numbers
    _, trunks = rounds.coded(lambda play: (play.box, trunk_of(play.log)))
    _, contents = rounds.coded(lambda play: play._replace(log="", label="", source=""))
    times = [numbers[name] for name in ("boot", "uptime", "tenths")]
    keys = [trunks, numbers["seq"], *times, contents]
    order = np.lexsort([_preference(rounds), *reversed(keys)])
    new_moment, new_play = _any_changes(key[order] for key in keys[:-1]), changes(contents[order])
    starts = np.flatnonzero(new_moment | new_play)
    merged = rounds.take(order[starts])
    if not len(merged):
        return merged, []
    # A pull can date a round that the box's own file leaves undated.
    merged.numbers["utc"] = np.maximum.reduceat(numbers["utc"][order], starts)
    warnings = _label_clashes(rounds, order, starts)

    # Unlike a log or an archive, an export is often edited. A changed row still has its round's times.
    exported = np.repeat([part.origin.kind == EXPORT for part in parts], [len(part.rounds) for part in parts])
    only_exported, moment = np.logical_and.reduceat(exported[order], starts), np.cumsum(new_moment)[starts]
    edited = only_exported & np.isin(moment, moment[~only_exported])
    if edited.any():
        warnings.append(
            Notice(
                told(
                    "The files disagree about some rounds, such as {named}. Each was counted once.",
                    named=_named(merged, edited),
                )
            )
        )
    merged, reused = _in_branches(merged.take(~edited))
    if reused:
        warnings.append(
            Notice(
                told(
                    "The files disagree about some round numbers, such as {reused}. A box that is "
                    "restored from a backup uses numbers again, so both rounds were counted.",
                    reused=reused,
                )
            )
        )
    return merged, warnings


def gaps_in(rounds: Rounds, parts: Sequence[Part]) -> list[Gap]:
    """An archive should hold a log from its first round. A copied log may start later, and an export skip."""
    spans: dict[str, list[int]] = {}
    for part in parts:
        if part.origin.kind in (ARCHIVE, LOG):
            for log, seq in _numbers_by_log(part.rounds).items():
                spans.setdefault(log, []).extend([1 if part.origin.kind == ARCHIVE else seq.min(), seq.max()])
        for pull in part.pulls:
            spans.setdefault(pull.log, []).extend([1, pull.numbered])
    held = _numbers_by_log(rounds) if spans else {}
    return [
        gap for log, ends in spans.items() for gap in find_gaps(log, held.get(log, []), min(ends), max(ends))
    ]


def _numbers_by_log(rounds: Rounds) -> dict[str, Ints]:
    logs, codes = rounds.coded(lambda play: trunk_of(play.log))
    ends = np.cumsum(np.bincount(codes, minlength=len(logs)))
    return dict(
        zip(logs, np.split(rounds.numbers["seq"][np.argsort(codes, kind="stable")], ends), strict=False)
    )


def _is_in_order(rounds: Rounds) -> bool:
    step = np.diff(rounds.coded(lambda play: (play.box, play.log))[1])
    return bool(((step > 0) | ((step == 0) & (np.diff(rounds.numbers["seq"]) > 0))).all())


def _any_changes(columns: Iterable[Ints]) -> Flags:
    return np.asarray(np.logical_or.reduce([changes(column) for column in columns]))


def _preference(rounds: Rounds) -> Ints:
    """Which copy to keep: one with a label, the first in the alphabet, and then one that knows its branch."""
    ranked = sorted(rounds.plays, key=lambda play: (not play.label, play.label, -len(play.log)))
    return rounds.each({play: rank for rank, play in enumerate(ranked)}.__getitem__, np.int32)


def _label_clashes(rounds: Rounds, order: Ints, starts: Ints) -> list[Notice]:
    labels, codes = rounds.coded(lambda play: play.label)
    given = codes[order]
    kept = np.repeat(given[starts], np.diff(starts, append=len(order)))
    clash = (given != kept) & rounds.where(lambda play: play.label)[order] & changes(given)
    pairs = Counter(zip(kept[clash].tolist(), given[clash].tolist(), strict=True))
    return [
        Notice(
            told(
                'One file labels {count} rounds "{labels}" and another labels them "{other}". They '
                'are counted under "{labels}".',
                count=count,
                labels=labels[first],
                other=labels[other],
            )
        )
        for (first, other), count in pairs.most_common(NAMED_CLASHES)
    ]


def _in_branches(rounds: Rounds) -> tuple[Rounds, str]:
    """Sorted by log and number, with no number twice in a log. Also names a round that had to move."""
    moved = ""
    while True:
        _, logs = rounds.coded(lambda play: (play.box, play.log))
        order = np.lexsort((rounds.numbers["seq"], logs))
        rounds = rounds.take(order)
        twice = ~_any_changes([logs[order], rounds.numbers["seq"]])
        if not twice.any():
            return rounds, moved
        moved = moved or _named(rounds, twice)
        coder: Coder[Play] = Coder()
        staying = coder.encode(rounds.plays)
        moving = coder.encode(play._replace(log=play.log + BRANCH) for play in rounds.plays)
        codes = np.where(twice, moving[rounds.codes], staying[rounds.codes])
        rounds = replace(rounds, plays=coder.values, codes=codes)


def _named(rounds: Rounds, which: Flags) -> str:
    index = which.argmax()
    return told(
        "round {rounds} of {log}",
        rounds=str(rounds.numbers["seq"][index]),
        log=rounds.plays[rounds.codes[index]].log,
    )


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
