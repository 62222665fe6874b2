"""The rows of a form that nobody played, whose checkboxes and formulas still look like rounds."""

from functools import partial

import numpy as np

from montybox.languages.messages import lazy_gettext, lazy_ngettext, listed
from montybox.played.play import BOTH, CHOICES
from montybox.readers.skipped_rows import NO_PLAY
from montybox.readers.tables.columns.column import MOST
from montybox.readers.tables.columns.row_reading import NoRound, RowReading
from montybox.readers.tables.rows.body import Body
from montybox.readers.tables.rows.doubtful_rows import Certainty, DoubtfulRows
from montybox_fw.games.rules import STICK, SWITCH

FEWEST_ALIKE = 10  # Real rounds seldom agree so often.


def unused_rows_in(body: Body) -> list[DoubtfulRows]:
    """For a table with a row for each round."""
    return _unticked_at_the_end(body) or _filled_by_formulas(body)


def _unticked_at_the_end(body: Body) -> list[DoubtfulRows]:
    found = []
    played, is_unticked = body.played(), body.unticked()
    named = np.flatnonzero(body.players.where(str.strip)).tolist() if body.players else []
    if named:
        below_the_names = played[played > named[-1]]
        if len(below_the_names) and is_unticked[below_the_names].all():
            found.append(DoubtfulRows(Certainty.SURE, NO_PLAY, below_the_names.tolist()))
            played = played[played <= named[-1]]
    last_tick = played[~is_unticked[played]].max(initial=-1)
    below_the_ticks = played[played > last_tick].tolist()
    if len(below_the_ticks) >= FEWEST_ALIKE:
        question = lazy_gettext(
            "no box is ticked from row {number} on, so perhaps nobody played those rows.",
            number=str(below_the_ticks[0] + body.first_number),
        )
        found.append(DoubtfulRows(Certainty.LIKELY, question, below_the_ticks))
    return found


def _filled_by_formulas(body: Body) -> list[DoubtfulRows]:
    """Where no door was typed, a formula gives every row with the same choice the same result."""
    if not any(map(_shows_that_doors_are_typed, body.readings)):
        return []
    # Of the rows with no doors, take those that have the commoner result for their choice.
    is_alike = np.zeros(len(body.codes), np.bool_)
    without_doors = {}
    for choice in (*CHOICES, BOTH):
        wins = body.where(partial(_has_no_doors, choice=choice, won=True))
        losses = body.where(partial(_has_no_doors, choice=choice, won=False))
        is_alike |= max(wins, losses, key=np.count_nonzero)
        without_doors[choice] = np.count_nonzero(wins | losses)
    alike = np.flatnonzero(is_alike).tolist()
    all_without_doors = sum(without_doors.values())
    if not alike or len(alike) < MOST * all_without_doors:
        return []
    are_many = len(alike) >= FEWEST_ALIKE
    if are_many and len(alike) == all_without_doors:
        return [DoubtfulRows(Certainty.SURE, NO_PLAY, alike)]
    # A few pupils may only have forgotten their doors. But then they would not all stand at the end, nor all
    # have stuck, as a formula says when it finds two empty doors equal.
    are_last = alike == body.played()[-len(alike) :].tolist()
    have_all_stuck = len(alike) > 1 and without_doors[SWITCH] == 0
    if not (are_many or are_last or have_all_stuck):
        return []
    question = lazy_ngettext(
        "row {rows} has a result and no doors, so perhaps nobody played it.",
        "rows {rows} have results and no doors, so perhaps nobody played them.",
        len(alike),
        rows=listed([index + body.first_number for index in alike]),
    )
    return [DoubtfulRows(Certainty.LIKELY, question, alike)]


def _shows_that_doors_are_typed(reading: RowReading) -> bool:
    """A switcher's final door does not, since a column headed "Switched to" is rightly empty for the rest."""
    if isinstance(reading, NoRound):
        return False
    (play,) = reading
    return bool(play.pick or (play.final and play.choice == STICK))


def _has_no_doors(reading: RowReading, choice: str, won: bool) -> bool:
    """The car's door does not count as typed, since a formula may draw it."""
    if isinstance(reading, NoRound):
        return False
    (play,) = reading
    return play.choice == choice and play.won == won and not (play.pick or play.opened or play.final)
