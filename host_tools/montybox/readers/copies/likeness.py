"""Whether two tables are the same one: a copy, or a sheet that has since grown or been corrected.

Two pupils' short sheets can agree by chance, so it takes the same name, or a likeness beyond chance.
"""

from difflib import SequenceMatcher

import numpy as np

from montybox.readers.copies.edition import FEWEST_TO_GROW_FROM, Edition
from montybox.readers.copies.suspicion import CHANCE_IF_POSSIBLE, CHANCE_IF_PROVEN

FEWEST_TO_SORT = 30  # Shorter tables often have the same tally by chance.
COMPARED_ROUNDS = 1000  # The time to line them up grows with their square.
UNCHANGED_IF_CORRECTED = 0.9  # of its rounds


def is_a_copy(old: Edition, new: Edition) -> bool:
    return old.table.id == new.table.id or (_are_namesakes(old, new) and old.has_the_plays_of(new))


def has_grown(old: Edition, new: Edition) -> bool:
    """Whether one is the other with rows added at the end, or with none added under another name."""
    if not begin_alike(old, new):
        return False
    shorter = min(old, new, key=lambda each: len(each.rounds))
    pairs_of_tables = old.among * new.among
    if pairs_of_tables * shorter.chance_of_a_twin(len(shorter.rounds)) < CHANCE_IF_PROVEN:
        return True
    has_some_rounds = len(shorter.rounds) >= FEWEST_TO_GROW_FROM and not shorter.rounds.has_totals
    return has_some_rounds and _are_namesakes(old, new)


def is_corrected(old: Edition, new: Edition) -> bool:
    return old.is_named_like(new) and not _are_of_other_classes(old, new) and _is_much_the_same(old, new)


# If two tables pass any of these, they are editions of one, and the user need not be asked.
SURE_SIGNS = (is_a_copy, has_grown, is_corrected)


def looks_like(old: Edition, new: Edition) -> bool:
    """Whether it may be the same sheet, sorted, renamed or much changed. But it may be next week's."""
    if _are_of_other_classes(old, new):
        return old.is_named_like(new) and (begin_alike(old, new) or _is_much_the_same(old, new))
    is_sorted = old.play_counts == new.play_counts and len(old.rounds) >= FEWEST_TO_SORT
    return (
        old.is_named_like(new)
        or is_sorted
        or begin_alike(old, new)
        or has_most_of(old, new)
        or _has_most_totals_of(old, new)
    )


def _is_much_the_same(old: Edition, new: Edition) -> bool:
    return old.is_long and has_most_of(old, new)


def has_most_of(old: Edition, new: Edition) -> bool:
    """Whether nearly all of the old rounds are in the new table, in their order."""
    if old.rounds.has_totals:  # Any two classes' totals have most of their rounds in common.
        return False
    return rounds_unchanged(old, new) >= UNCHANGED_IF_CORRECTED * len(old.rounds)


def rounds_unchanged(old: Edition, new: Edition) -> int:
    return int(sum(old.outcomes[before] == new.outcomes[now] for now, before in lined_up(old, new).items()))


def _has_most_totals_of(old: Edition, new: Edition) -> bool:
    rows = zip(old.rows_of_totals, new.rows_of_totals, strict=False)
    unchanged = sum(before == now for before, now in rows)
    return unchanged > len(old.rows_of_totals) / 2


def overlap(one: Edition, other: Edition) -> range:
    """The places of one's rounds that also stand in the other, as when sheets have been joined.

    It is empty unless either's first rounds stand in the other, and more of them than chance would put there.
    """
    if found := _where_it_stands(one, other):
        return range(len(found))
    return _where_it_stands(other, one)


def _where_it_stands(one: Edition, other: Edition) -> range:
    """The places in the other of one's first rounds."""
    if not one.is_long or one.opening not in other.as_bytes:
        return range(0)
    start = other.as_bytes.index(one.opening) // other.plays.itemsize
    theirs = other.plays[start : start + len(one.plays)]
    differences = np.flatnonzero(one.plays[: len(theirs)] != theirs)
    shared = int(differences[0]) if len(differences) else len(theirs)
    chance = one.among * other.among * len(other.plays) * one.chance_of_a_twin(shared)
    return range(start, start + shared) if chance < CHANCE_IF_POSSIBLE else range(0)


def lined_up(old: Edition, new: Edition) -> dict[int, int]:
    """For the place of each new round, its place before. Rows may have been put in, taken out or changed."""
    matcher = SequenceMatcher(
        a=old.outcomes[:COMPARED_ROUNDS].tolist(), b=new.outcomes[:COMPARED_ROUNDS].tolist(), autojunk=False
    )
    places: dict[int, int] = {}
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        places.update(zip(range(new_start, new_end), range(old_start, old_end), strict=False))
    if len(old.rounds) > COMPARED_ROUNDS:  # The rest are taken to go on in step.
        now, before = max(places.items())
        places.update(zip(range(now, len(new.rounds)), range(before, len(old.rounds)), strict=False))
    return places


def begin_alike(old: Edition, new: Edition) -> bool:
    """Whether the longer begins with all of the shorter."""
    return old.begins_with(new) or new.begins_with(old)


def _are_namesakes(old: Edition, new: Edition) -> bool:
    return old.table.name == new.table.name and not _are_of_other_classes(old, new)


def _are_of_other_classes(old: Edition, new: Edition) -> bool:
    return bool(old.classes and new.classes) and old.classes.isdisjoint(new.classes)
