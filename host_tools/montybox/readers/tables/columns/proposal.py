"""Searches for a table's layout. Where more than one could be right, the likeliest is proposed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from montybox.played.play import CHOICES
from montybox.readers.grid import Row
from montybox.readers.tables import roles
from montybox.readers.tables.columns import ranking
from montybox.readers.tables.columns.candidates import Candidates, candidates
from montybox.readers.tables.columns.column import Basis, Column
from montybox.readers.tables.columns.layout import Layout
from montybox.readers.tables.columns.one_row import read_sample
from montybox.readers.tables.columns.sample import Sample, possible_samples
from montybox.readers.tables.columns.soundness import is_sound, is_worth_proposing
from montybox.readers.tables.columns.unused_columns import (
    left_out_by,
    overlooks_a_column,
    spare_in,
    unused_by,
)
from montybox.readers.tables.hints import TableHints
from montybox.readers.tables.roles import Role
from montybox.readers.tables.words import headers

# These limit how many layouts the search keeps. A wider table keeps fewer, so that it takes no longer.
FEWEST_LAYOUTS, EFFORT = 20, 100_000


@dataclass(frozen=True)
class Proposal:
    """The best layout for a table."""

    layout: Layout
    is_enough: bool = False  # whether the table could be read by it at all
    is_settled: bool = False  # whether it can be read by it without a question
    left_out: Sequence[Column] = ()  # columns that plainly record plays, and that it has no use for
    spare: Sequence[Column] = ()  # any that it does not use, and that could hold doors, choices or results


def proposals_for(rows: list[Row], hints: TableHints, table_name: str) -> list[Proposal]:
    """One for each of a sheet's top `rows` that could be its headers."""
    return [_LayoutSearch(sample, hints, table_name).proposal() for sample in possible_samples(rows, hints)]


def best_of(proposals: list[Proposal]) -> Proposal:
    """The one that has found the real headers. Totals beside or below a table of rounds only sum it up."""

    def rank(proposal: Proposal) -> ranking.Rank:
        layout = proposal.layout
        by_header = layout.count(Basis.HEADER)
        is_of_rounds = proposal.is_enough and not layout.is_totals and by_header > 1
        return layout.count(Basis.USER), is_of_rounds, proposal.is_enough, by_header + len(layout.tags)

    return max(proposals, key=rank)


class _LayoutSearch:
    """For one sample, and so for one choice of the row of headers."""

    def __init__(self, sample: Sample, hints: TableHints, table_name: str) -> None:
        self.given_choice = hints.choice
        self.choice_in_name = headers.choice_in(table_name)  # as in switch.csv
        self.found = candidates(sample, hints)
        self.layouts = _consistent_layouts(sample, self.found)
        self.unguessed = [layout for layout in self.layouts if not layout.count(Basis.GUESS)]
        self.user_named_columns = self.layouts[0].has_users_columns  # If one has them, all have.

    def proposal(self) -> Proposal:
        layout = self._settled_layout()
        if layout:
            return Proposal(layout, is_enough=True, is_settled=True, spare=spare_in(layout, self.found))
        worth_proposing = _best(self.layouts, ranking.for_asking, self._if_worth_proposing)
        if not worth_proposing:
            return Proposal(self._completed(self.unguessed[0], self.given_choice))
        layout = max(worth_proposing, key=ranking.by_likelihood)
        left_out = [] if self.user_named_columns else left_out_by(layout, self.found)
        return Proposal(layout, is_enough=True, left_out=left_out, spare=spare_in(layout, self.found))

    def _settled_layout(self) -> Layout | None:
        """The best of the sound layouts, if they all read the table alike."""
        rivals = _best(self.layouts, ranking.for_reading, self._if_sound)
        # If guesses disagree, try with none. The user's columns need no help from one. Nor is it worth
        # asking about doors that allow no audit, as they do not without the car.
        has_the_car = any(Role.CAR in rival.roles for rival in rivals)
        if not _agree(rivals) and (self.user_named_columns or not has_the_car):
            rivals = _best(self.unguessed, ranking.for_reading, self._if_sound)
        if _agree(rivals) and (self.user_named_columns or not overlooks_a_column(rivals[0], self.found)):
            return rivals[0]
        return None

    def _if_sound(self, layout: Layout) -> Layout | None:
        layout = self._completed(layout, self.given_choice)
        if layout.is_totals:
            # To name one column of totals is not to ask that the other choice's be passed over.
            may_leave_out = layout.count(Basis.USER) == len(layout.playing)
        else:
            may_leave_out = self.user_named_columns
        if not may_leave_out and left_out_by(layout, self.found):
            return None
        return layout if is_sound(layout) else None

    def _if_worth_proposing(self, layout: Layout) -> Layout | None:
        ways = [self._completed(layout, self.given_choice)]
        has_results = any(
            column.role in (Role.WON, Role.WINS) and column.basis != Basis.GUESS for column in layout.playing
        )
        if has_results and not self.given_choice:
            # With results and no choices, every player may have chosen the same.
            all_alike = [self._completed(layout, choice) for choice in CHOICES]
            ways += sorted(all_alike, key=self._rank_of_its_choice, reverse=True)
        return next(filter(is_worth_proposing, ways), None)

    def _rank_of_its_choice(self, layout: Layout) -> ranking.Rank:
        return layout.choice == self.choice_in_name, ranking.wins_for_switching(layout)

    def _completed(self, layout: Layout, choice: str) -> Layout:
        """Adds its tags, and everyone's `choice` if no column has one."""
        tags: list[Column] = []
        for options in unused_by(layout, self.found):
            for column in options:
                # "Class" and "Group" need not agree, so the first is enough. But each column about the game
                # is checked, such as "Rule" and "Doors".
                is_taken = column.role != Role.GAME and any(tag.role == column.role for tag in tags)
                if column.role in roles.TAGS and not is_taken:
                    tags.append(column)
        return replace(layout, tags=tuple(tags), choice="" if layout.records_choice else choice)


def _consistent_layouts(sample: Sample, found: Candidates) -> list[Layout]:
    """Builds layouts up one column at a time. Any may be left out, unless the user named it."""
    without_tags = ([column for column in options if column.role not in roles.TAGS] for options in found)
    playing = [options for options in without_tags if options]
    # The most trusted come first. Then doors, since one may excuse a result that would be a contradiction.
    playing.sort(key=lambda options: (options[0].basis, options[0].role not in roles.DOORS))
    layouts = [Layout(sample)]
    for options in playing:
        if options[0].basis == Basis.USER:
            layouts = [_with(layout, column) for layout in layouts for column in options]
        else:
            longer = [
                _with(each, column) for each in layouts for column in options if _can_join(column, each)
            ]
            layouts += [layout for layout in longer if layout.is_consistent]
        layouts.sort(key=ranking.for_extending, reverse=True)
        layouts = layouts[: max(FEWEST_LAYOUTS, EFFORT // len(playing) ** 2)]
    return layouts


def _with(layout: Layout, column: Column) -> Layout:
    return Layout(layout.sample, (*layout.playing, column))


def _can_join(column: Column, layout: Layout) -> bool:
    """Two headers may name one role, and two columns score both choices. No other role is guessed twice."""
    is_free = column.role not in layout.roles or column.basis == Basis.HEADER or column.role == Role.BOTH
    return is_free and any(layout.roles | {column.role} <= kind for kind in roles.KINDS_OF_TABLE)


def _best(
    layouts: list[Layout], rank: Callable[[Layout], ranking.Rank], test: Callable[[Layout], Layout | None]
) -> list[Layout]:
    """All that pass the test, of the highest rank in which any does. The test also completes them."""
    for _, equals in groupby(sorted(layouts, key=rank, reverse=True), key=rank):
        passed = [layout for layout in map(test, equals) if layout]
        if passed:
            return passed
    return []


def _agree(layouts: list[Layout]) -> bool:
    """Whether there are any, and they all read the sample as the same rounds. Then any of them will do."""
    if not layouts:
        return False
    first, *others = layouts
    return all(read_sample(other) == read_sample(first) for other in others)
