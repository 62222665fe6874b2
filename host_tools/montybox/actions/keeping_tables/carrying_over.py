"""Find a kept table's rounds in its later edition, so that their classes and removals carry over."""

from collections import Counter, defaultdict, deque

from montybox.archive.rounds import RoundKey, StoredRound
from montybox.readers.copies.edition import Edition, is_a_class
from montybox.readers.copies.likeness import begin_alike, has_most_of, lined_up


def has_a_class(row: StoredRound) -> bool:
    """A table's round that has none is labelled with the name of its file."""
    return is_a_class(row.label, row.log)


def pair_up(kept: Edition, offered: Edition, removed: set[RoundKey]) -> dict[int, StoredRound]:
    """By the `seq` of each offered round, the kept round that it was before. New rounds are left out."""
    if begin_alike(kept, offered):
        return {new.seq: old for new, old in zip(offered.rows, kept.rows, strict=False)}
    is_only_sorted = kept.play_counts == offered.play_counts
    if not is_only_sorted and (has_most_of(kept, offered) or has_most_of(offered, kept)):
        return {offered.rows[now].seq: kept.rows[before] for now, before in lined_up(kept, offered).items()}
    return _pair_equal_plays(kept, offered, removed)


def _pair_equal_plays(kept: Edition, offered: Edition, removed: set[RoundKey]) -> dict[int, StoredRound]:
    """For when the order of the rows says nothing."""
    kept_by_play: defaultdict[int, list[StoredRound]] = defaultdict(list)
    for play, row in zip(kept.plays.tolist(), kept.rows, strict=True):
        kept_by_play[play].append(row)
    # Removed rounds go last, so that an offered round is taken for one of them only if no other is left.
    unpaired = {
        play: deque(sorted(rows, key=lambda row: row.key in removed)) for play, rows in kept_by_play.items()
    }
    before = {}
    for play, row in zip(offered.plays.tolist(), offered.rows, strict=True):
        if unpaired.get(play):
            before[row.seq] = unpaired[play].popleft()
    return before


def with_kept_classes(
    offered: list[StoredRound], before: dict[int, StoredRound], last_kept: StoredRound
) -> list[StoredRound]:
    """The archive's classes stay, as in any import, and new rounds join the old ones of their label."""
    renamed = _usual_classes(offered, before)
    rows = []
    for row in offered:
        held = before.get(row.seq)
        if held and has_a_class(held):
            label = held.label
        elif renamed.get(row.label):
            label = renamed[row.label]
        elif has_a_class(row):
            label = row.label
        elif held:
            label = held.label
        else:
            label = last_kept.label
        rows.append(row._replace(label=label))
    return rows


def _usual_classes(offered: list[StoredRound], before: dict[int, StoredRound]) -> dict[str, str]:
    """For each label in the offered table, the class that most of its rounds have in the archive."""
    classes_by_label: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in offered:
        held = before.get(row.seq)
        if held and has_a_class(held):
            classes_by_label[row.label][held.label] += 1
    return {label: max(classes, key=classes.__getitem__) for label, classes in classes_by_label.items()}
