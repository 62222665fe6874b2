"""Reads one row by a layout, and so the rows of its sample."""

from collections.abc import Sequence
from functools import lru_cache

from montybox.archive.sources import IMPORTED
from montybox.languages.messages import lazy_gettext
from montybox.played.play import BOTH, CHOICES, UNRECORDED, Play, WinsAndLosses
from montybox.readers.skipped_rows import NO_PLAY
from montybox.readers.tables import roles
from montybox.readers.tables.columns.column import Column
from montybox.readers.tables.columns.layout import Layout
from montybox.readers.tables.columns.possible_rounds import Fact, rounds_with
from montybox.readers.tables.columns.row_of_totals import read_totals
from montybox.readers.tables.columns.row_reading import (
    CellValues,
    NoRound,
    Plays,
    RowReading,
    add_up,
    contradiction,
)
from montybox.readers.tables.roles import Role
from montybox.readers.tables.words import cells
from montybox_fw.games import hosts
from montybox_fw.games.mystery import is_mystery
from montybox_fw.games.rules import NO_DOOR, VOID

BLANK_PLAY = Play(source=IMPORTED, label="", rule=hosts.CLASSIC)
# What a cell should hold, for each role.
WANTED = {
    **dict.fromkeys(roles.DOORS, lazy_gettext("one of three doors")),
    **dict.fromkeys(roles.COUNTS, lazy_gettext("a count")),
    **dict.fromkeys(roles.MARKS, lazy_gettext("a win or a loss")),
    Role.CHOICE: lazy_gettext("stick or switch"),
}
_MISMATCHES = {
    **dict.fromkeys(roles.DOORS, lazy_gettext("the doors do not fit together")),
    **dict.fromkeys(roles.MARKS, lazy_gettext("the outcome does not match the doors")),
    Role.CHOICE: lazy_gettext("the choice does not match the doors"),
}


def read_row(layout: Layout, row: Sequence[str], blank: Play = BLANK_PLAY) -> RowReading:
    """`row` has a cell for each playing column. `blank` has the label and the rule."""
    values, mistake = _read_cells(layout, row)
    if not values and not mistake:
        return NoRound(NO_PLAY)
    # Unticked boxes alone could be a round that stuck and lost, but not where doors should be typed too.
    is_incomplete = mistake or layout.roles & {Role.CAR, Role.PICK}
    if is_incomplete and cells.are_unticked(row):
        return NoRound(NO_PLAY)
    if layout.choice:
        values[Role.CHOICE] = layout.choice
    if layout.is_totals:
        return mistake or read_totals(layout, values, blank)
    play = blank._replace(
        car=_door(values, Role.CAR),
        pick=_door(values, Role.PICK),
        opened=_door(values, Role.OPENED),
        final=_door(values, Role.FINAL),
    )
    finished = mistake or _with_choice_and_outcome(layout, values, play)
    if isinstance(finished, Play):
        return {finished: 1}
    # A host who opens the car or the player's door leaves nothing sensible to write in the rest of the row.
    if play.opened and play.opened in (play.car, play.pick):
        return {play._replace(choice=VOID, final=NO_DOOR): 1}
    return finished


def _read_cells(layout: Layout, row: Sequence[str]) -> tuple[CellValues, NoRound | None]:
    """What the cells say, and the first mistake among them."""
    values: CellValues = {}
    mistake = None
    for column, cell in zip(layout.playing, row, strict=True):
        value = column.read(cell)
        if value is None:
            if not cells.is_blank(cell):
                mistake = mistake or _unreadable(column, cell)
        elif column.role not in values:
            values[column.role] = value
        elif values[column.role] != value:
            mistake = mistake or contradiction(
                lazy_gettext(
                    '"{header}" differs from the other {role} column', header=column.header, role=column.role
                )
            )
    return values, mistake


def _unreadable(column: Column, cell: str) -> NoRound:
    reason = lazy_gettext(
        '"{cell}" under "{header}" is not {wanted}',
        cell=cell.strip()[:40],
        header=column.header,
        wanted=WANTED[column.role],
    )
    return NoRound(reason, lacks=column.role)


def _door(values: CellValues, role: Role) -> int:
    door = values.get(role)
    return door if isinstance(door, int) else NO_DOOR


def _with_choice_and_outcome(layout: Layout, values: CellValues, play: Play) -> Play | NoRound:
    """`play` has the row's doors. Whatever all the possible rounds agree on is known too."""
    # The facts are added one at a time, so as to name the first that does not fit.
    facts = []
    for role in Role:
        if role in values:
            facts.append(Fact(role, values[role]))
            if not rounds_with(tuple(facts)):
                return contradiction(_MISMATCHES[role])
    rounds = rounds_with(tuple(facts))
    if Role.OTHER in values and play.pick:  # The host opened the third door.
        play = play._replace(opened=min(each.opened for each in rounds))
    choices = {each.choice for each in rounds}
    if layout.scores_both:
        choice, outcomes = BOTH, {each.both for each in rounds}
    elif len(choices) == 1:
        choice, outcomes = choices.pop(), {each.won for each in rounds}
    else:
        return _with_no_choice(layout, play)
    if len(outcomes) > 1:
        return NoRound(lazy_gettext("the outcome is missing"), lacks=Role.WON)
    return play._replace(choice=choice, won=outcomes.pop())


def _with_no_choice(layout: Layout, play: Play) -> Play | NoRound:
    if play.car and play.pick:
        if is_mystery(play.rule) and Role.OPENED in layout.roles and not play.opened:
            return play._replace(choice=VOID)  # The host made no offer, which is a clue to who he is.
        if play.opened and not layout.has_choice:
            return play._replace(choice=UNRECORDED)
    return NoRound(lazy_gettext("the choice is missing"), lacks=Role.CHOICE)


@lru_cache(maxsize=16)
def read_sample(layout: Layout) -> list[RowReading]:
    rows = list(zip(*(column.sample for column in layout.playing), strict=True))
    readings = {row: read_row(layout, row) for row in set(rows)}
    return [readings[row] for row in rows]


def sample_plays(layout: Layout) -> list[Plays]:
    return [row for row in read_sample(layout) if not isinstance(row, NoRound)]


def sample_mistakes(layout: Layout) -> list[NoRound]:
    return [row for row in read_sample(layout) if isinstance(row, NoRound) and row.is_mistake]


def sample_results(layout: Layout) -> WinsAndLosses:
    return add_up(sample_plays(layout))


def sample_has_both_choices(layout: Layout) -> bool:
    return set(CHOICES) <= {choice for choice, _won in sample_results(layout)}
