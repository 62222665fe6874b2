"""How likely two tables of different plays are to be as alike as these two. A copy shows as a tiny chance."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from math import comb, sqrt

import numpy as np

from montybox.played.coded import Ints, run_starts
from montybox.played.play import WinsAndLosses
from montybox.played.rounds import Rounds
from montybox.readers.copies.edition import SAME_RESULT, Edition
from montybox.readers.copies.likeness import COMPARED_ROUNDS
from montybox.readers.grid import Row

SAME_CHANGE = 1 / 3  # A win follows a loss at the same place: 1/3 * 2/3, rounded up.
SORTED_BY_CHANCE = 0.01  # Few people play all the wins first, or type them so.
FEWEST_TO_LOOK_SORTED = 20  # rounds
MOST_CHANGED = 0.2  # of the rounds of a copy
MOST_ROWS = 50  # of a summary
MOST_RUNS_IF_SORTED = 4  # stick or switch, won or lost


@dataclass(frozen=True, eq=False)
class ComparedTable:
    edition: Edition
    typed: list[Row]  # its first rows of plays, with any names and times. An archive does not keep those.

    @cached_property
    def unique_rows(self) -> set[object]:
        """Those that stand in it only once."""
        return {row for row, times in Counter(map(tuple, self.typed)).items() if times == 1}

    @cached_property
    def changes_of_play(self) -> set[object]:
        return _changes_in(self.edition.outcomes[:COMPARED_ROUNDS])

    @cached_property
    def changes_by_choice(self) -> set[object]:
        """These stay the same when the sheet is sorted by its choices, or filtered for one of them."""
        plays = self.edition.outcomes[:COMPARED_ROUNDS]
        _, choices = self.edition.rounds.coded(lambda play: play.choice)
        choices = choices[:COMPARED_ROUNDS]
        changes: set[object] = set()
        for choice in np.unique(choices):
            changes |= _changes_in(plays[choices == choice])
        return changes

    @cached_property
    def size(self) -> int:
        return len(self.edition.rounds)

    @cached_property
    def is_totals(self) -> bool:
        return self.edition.rounds.has_totals

    @cached_property
    def results(self) -> WinsAndLosses:
        return results_in(self.edition.rounds)

    @cached_property
    def results_by_row(self) -> list[WinsAndLosses]:
        rounds = self.edition.rounds
        return [results_in(row) for row in rounds.split(rounds.numbers["number"])[:MOST_ROWS]]

    @cached_property
    def results_by_class(self) -> list[WinsAndLosses]:
        rounds = self.edition.rounds
        _, class_codes = rounds.coded(lambda play: play.label)
        return [results_in(each) for each in rounds.split(class_codes)[:MOST_ROWS]]

    @cached_property
    def is_sorted(self) -> bool:
        """Whether it is sorted by its results, as the rounds made from one row of totals are too."""
        won = self.edition.rounds.where(lambda play: play.won)
        return int(run_starts(won).sum()) <= MOST_RUNS_IF_SORTED

    @cached_property
    def chance_of_its_tally(self) -> float:
        """The chance that as many other rounds, with the same choices, would have each play as often."""
        by_choice: defaultdict[str, list[int]] = defaultdict(list)
        for play, count in self.edition.rounds.count_by(lambda play: play._replace(label="")).items():
            by_choice[play.choice].append(count)
        chance = 1.0
        for counts in by_choice.values():
            # The count of the commonest play follows from the rest.
            *free_counts, _ = sorted(counts)
            for count in free_counts:
                # A count comes out exactly so about once in the root of (2 pi times itself). 2 pi is about 6.
                chance *= 1 / sqrt(1 + 6 * count)
        return chance


def chance_of_repeating(copy: ComparedTable, original: ComparedTable) -> float:
    """The smallest of the chances of several kinds of likeness.

    `copy` is not the longer one. It may be a part of the other, sorted, or with a few cells changed.
    """
    if not lies_within(copy.results, original.results, MOST_CHANGED):
        return 1
    chances = [
        _chance_of_sharing(copy.unique_rows, original.unique_rows),
        _chance_of_sharing(copy.changes_of_play, original.changes_of_play),
        _chance_of_sharing(copy.changes_by_choice, original.changes_by_choice),
    ]
    if copy.changes_by_choice.issubset(original.changes_by_choice) and not copy.is_totals:
        chances.append(SAME_CHANGE ** len(copy.changes_by_choice))
    if copy.edition.as_bytes in original.edition.as_bytes:  # All of it stands there, in one piece.
        places = original.size - copy.size + 1
        chances.append(places * copy.edition.chance_of_a_twin(copy.size))
    if copy.edition.play_counts == original.edition.play_counts:
        chance = copy.chance_of_its_tally
        is_sorted_from_it = copy.is_sorted and not (original.is_sorted or copy.is_totals)
        if is_sorted_from_it and copy.size >= FEWEST_TO_LOOK_SORTED:
            chance *= SORTED_BY_CHANCE
        chances.append(chance)
    return min(chances)


def lies_within(part: WinsAndLosses, whole: WinsAndLosses, but_for: float) -> bool:
    """Whether the whole has enough of each result to hold the part, `but_for` this share of it."""
    return (part - whole).total() <= but_for * part.total()


def results_in(rounds: Rounds) -> WinsAndLosses:
    return rounds.count_by(lambda play: (play.choice, play.won))


def _changes_in(plays: Ints) -> set[object]:
    """Each play that differs from the one before, with its place. A run of equal plays proves nothing."""
    places = np.flatnonzero(run_starts(plays))
    return set(zip(places.tolist(), plays[places].tolist(), strict=True))


def _chance_of_sharing(own: set[object], others: set[object]) -> float:
    """The chance that so many of these would be among the others. Half of them or fewer prove nothing."""
    shared = len(own & others)
    if shared <= len(own) / 2:
        return 1
    return min(1, comb(len(own), shared) * SAME_RESULT**shared)
