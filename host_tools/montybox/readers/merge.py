"""Put the rounds of several files together, so that each counts once. archive/same_round.py has the rule."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from montybox.archive.box.segment import UNKNOWN_BOX
from montybox.archive.same_round import HOW_PLAYED, WHEN_PLAYED, branch_of, trunk_of
from montybox.archive.sources import source_of
from montybox.errors import Notice
from montybox.languages.messages import Message, lazy_gettext
from montybox.played.coded import Bools, Ints, run_starts
from montybox.played.origins import EXPORT, FileContents
from montybox.played.rounds import Rounds

NAMED_CLASHES = 5


class _Copies(NamedTuple):
    """The rounds of all the files, sorted so that the copies of each round stand together, the best first."""

    order: Ints  # their places before sorting
    starts: Ints  # where in `order` each different round begins
    moments: Ints  # for each different round, a number that it shares with any of the same log, seq and times


def merge(parts: Sequence[FileContents]) -> tuple[Rounds, list[Notice]]:
    """Each different round, sorted by log and number, and warnings. The files' order makes no difference."""
    rounds = Rounds.joined([part.rounds for part in parts])
    box_of_log = {ids.log: ids.box for ids in rounds.log_ids.values if ids.box != UNKNOWN_BOX}
    rounds = with_boxes(rounds, box_of_log)
    if not len(rounds) or (len(parts) == 1 and _is_sorted_with_no_repeats(rounds)):
        return rounds, []
    copies = _find_copies(rounds)
    merged = rounds.take(copies.order[copies.starts])
    # A pull can date a round that the box's own file leaves undated, so any copy's time is taken.
    merged.numbers["utc"] = np.maximum.reduceat(rounds.numbers["utc"][copies.order], copies.starts)
    warnings = _label_clashes(rounds, copies)

    edited = _edited_in_exports(parts, copies)
    if edited.any():
        disagree = lazy_gettext(
            "The files disagree about some rounds, such as {named}. Each was counted once.",
            named=_name_of_first(merged, edited),
        )
        warnings.append(Notice(disagree))
        merged = merged.take(~edited)

    merged = _sorted_by_log_and_number(merged)
    reused = _has_the_number_of_the_one_before(merged)
    if reused.any():
        restored = lazy_gettext(
            "The files disagree about some round numbers, such as {reused}. A box that is "
            "restored from a backup uses numbers again, so both rounds were counted.",
            reused=_name_of_first(merged, reused),
        )
        warnings.append(Notice(restored))
    while reused.any():  # A number that was used three times needs a branch of the branch.
        log_ids = merged.log_ids.changed_where(reused, lambda ids: ids._replace(log=branch_of(ids.log)))
        merged = _sorted_by_log_and_number(replace(merged, log_ids=log_ids))
        reused = _has_the_number_of_the_one_before(merged)
    return merged, warnings


def with_boxes(rounds: Rounds, box_of_log: Mapping[str, str]) -> Rounds:
    """Fill in the box of rounds that lost it with a damaged header, if their log's box is known."""
    for ids in rounds.log_ids.values:
        if ids.box == UNKNOWN_BOX and ids.log in box_of_log:
            rounds = _with_box(rounds, ids.log, box_of_log[ids.log])
    return rounds


def _with_box(rounds: Rounds, log: str, box: str) -> Rounds:
    """The box's id tells the source too."""
    lost = rounds.log_ids.where(lambda ids: ids.box == UNKNOWN_BOX and ids.log == log)
    return Rounds.of(
        rounds.play_column.changed_where(lost, lambda play: play._replace(source=source_of(box))),
        rounds.log_ids.changed_where(lost, lambda ids: ids._replace(box=box)),
        **rounds.numbers,
    )


def _is_sorted_with_no_repeats(rounds: Rounds) -> bool:
    """An archive is, so a report on it alone is spared the sorting."""
    _, logs = rounds.logs()
    log_steps = np.diff(logs)
    seq_steps = np.diff(rounds.numbers["seq"])
    return bool(np.where(log_steps == 0, seq_steps > 0, log_steps > 0).all())


def _find_copies(rounds: Rounds) -> _Copies:
    _, trunks = rounds.log_ids.coded(lambda ids: (ids.box, trunk_of(ids.log)))
    when = [trunks, *(rounds.numbers[name] for name in WHEN_PLAYED)]
    _, how = rounds.coded(attrgetter(*HOW_PLAYED, "final", "won"))  # A table may have no more than a result.
    order = _order_by(*when, how, *_preferences(rounds))
    starts_a_moment = run_starts(*(column[order] for column in when))
    starts = np.flatnonzero(starts_a_moment | run_starts(how[order]))
    return _Copies(order, starts, moments=np.cumsum(starts_a_moment, dtype=np.int64)[starts])


def _preferences(rounds: Rounds) -> list[Ints]:
    """Columns that sort the best copy first: with a label, the first in the alphabet, a lesson, a branch."""
    labels = sorted({play.label for play in rounds.plays}, key=lambda label: (not label, label))
    ranks = {label: rank for rank, label in enumerate(labels)}
    return [
        rounds.each(lambda play: ranks[play.label], np.int32),
        rounds.log_ids.each(lambda ids: not ids.lesson),
        rounds.log_ids.each(lambda ids: -len(ids.log), np.int32),
    ]


def _label_clashes(rounds: Rounds, copies: _Copies) -> list[Notice]:
    """Warnings of rounds whose copies have different labels."""
    labels, codes = rounds.coded(lambda play: play.label)
    given = codes[copies.order]
    copies_of_each = np.diff(copies.starts, append=len(copies.order))
    kept = np.repeat(given[copies.starts], copies_of_each)
    has_a_label = rounds.where(lambda play: play.label)[copies.order]
    # A round counts once for each other label, however many files give it that one.
    clashes = has_a_label & (given != kept) & run_starts(given)
    pairs = Counter(zip(kept[clashes].tolist(), given[clashes].tolist(), strict=True))
    return [
        Notice(
            # Translators: {labels} and {other} are each the name of one class.
            lazy_gettext(
                'One file labels {count} rounds "{labels}" and another labels them "{other}". They '
                'are counted under "{labels}".',
                count=count,
                labels=labels[first],
                other=labels[other],
            )
        )
        for (first, other), count in pairs.most_common(NAMED_CLASHES)
    ]


def _edited_in_exports(parts: Sequence[FileContents], copies: _Copies) -> Bools:
    """Which of the different rounds are only an export's changed copy of one that another file has.

    Unlike a log or an archive, an export is often edited. A changed row still has its round's times.
    """
    is_export = [part.origin.kind == EXPORT for part in parts]
    is_exported = np.repeat(is_export, [len(part.rounds) for part in parts])
    is_only_exported: Bools = np.logical_and.reduceat(is_exported[copies.order], copies.starts)
    return is_only_exported & np.isin(copies.moments, copies.moments[~is_only_exported])


def _sorted_by_log_and_number(rounds: Rounds) -> Rounds:
    _, logs = rounds.logs()
    return rounds.take(_order_by(logs, rounds.numbers["seq"]))


def _has_the_number_of_the_one_before(rounds: Rounds) -> Bools:
    _, logs = rounds.logs()
    return ~run_starts(logs, rounds.numbers["seq"])


def _order_by(*columns: Ints) -> Ints:
    """The order that sorts by the first column, then by the second, and so on."""
    order: Ints = np.lexsort(columns[::-1])  # NumPy starts from the last.
    return order


def _name_of_first(rounds: Rounds, which: Bools) -> Message:
    place = rounds.place(int(which.argmax()))
    # Translators: {rounds} is the number of one round.
    return lazy_gettext("round {rounds} of {log}", rounds=str(place.number), log=place.log)
