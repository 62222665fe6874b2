"""Rows of totals that may hold the games of other rows: sums, and running totals."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from montybox.languages.messages import lazy_gettext, lazy_ngettext, listed
from montybox.played.play import WinsAndLosses
from montybox.readers.tables.columns.row_reading import Plays, add_up
from montybox.readers.tables.roles import Role
from montybox.readers.tables.rows.body import Body
from montybox.readers.tables.rows.doubtful_rows import Certainty, DoubtfulRows
from montybox.readers.tables.words.cells import plain
from montybox.readers.tables.words.summaries import EVERYONE

FEWEST_TO_SUM = 2
FEWEST_TO_SUM_UNDER_A_NAME = 6  # A pupil might have played as much as fewer others together.
FEWEST_TO_RUN = 4  # Fewer rows may rise by chance.
_IS_A_SUM = lazy_gettext("it has as many games as other rows together, so it is taken for their total")
_THE_CLASS = re.compile(rf"{EVERYONE.pattern}|(our |the )?class( results?| data)?")


class _TotalsRow(NamedTuple):
    at: int  # its index in the body
    plays: Plays

    @property
    def games(self) -> int:
        return sum(self.plays.values())


def sums_in(body: Body) -> list[DoubtfulRows]:
    """For a table of totals. The first of three searches to find anything is enough."""
    rows = [_TotalsRow(at, plays) for at, plays in zip(body.played().tolist(), body.plays(), strict=True)]
    return _running_totals(rows) or _rows_for_everyone(body, rows) or _sums_under_any_name(body, rows)


def _running_totals(rows: list[_TotalsRow]) -> list[DoubtfulRows]:
    # Each class, and each choice that has rows to itself, starts counting afresh.
    by_kind: defaultdict[object, list[_TotalsRow]] = defaultdict(list)
    for row in rows:
        by_kind[frozenset((play.label, play.choice) for play in row.plays)].append(row)
    every_series = list(by_kind.values())
    for series in every_series:
        if series[0].games > series[-1].games:  # The latest is at the top.
            series.reverse()
    steps = [step for series in every_series for step in pairwise(series)]
    # Runs of 10, 100 and 1,000 games rise too, and are more often separate ones.
    if all(after.games >= 2 * before.games for before, after in steps):
        certainty, fewest = Certainty.POSSIBLE, FEWEST_TO_RUN + 1
    else:
        certainty, fewest = Certainty.LIKELY, FEWEST_TO_RUN
    if max(map(len, every_series), default=0) < fewest or not all(map(_rises, every_series)):
        return []
    question = lazy_gettext(
        "every count rises from row to row, so each row may include the ones before it. If so, only the "
        "last should count."
    )
    return [DoubtfulRows(certainty, question, [before.at for before, _after in steps])]


def _rises(series: list[_TotalsRow]) -> bool:
    counts = [Counter(row.plays) for row in series]
    if len(counts) > FEWEST_TO_RUN and counts[-1] == counts[-2]:
        counts.pop()  # A last row called "Final" may repeat the one before.
    # One Counter is less than another if none of its counts is higher, and some are lower.
    return all(before < after for before, after in pairwise(counts))


def _rows_for_everyone(body: Body, rows: list[_TotalsRow]) -> list[DoubtfulRows]:
    """A row called "Class" may be the sum of the others, or include them, or stand beside the teacher's."""
    is_for_everyone = body.first_cells.where(lambda cell: _THE_CLASS.fullmatch(plain(cell)))
    everyone = [row for row in rows if is_for_everyone[row.at]]
    others = [row for row in rows if not is_for_everyone[row.at]]
    more_games = sum(row.games for row in everyone) - sum(row.games for row in others)
    if not everyone or not others or more_games < 0:
        return []
    if more_games == 0:
        return [DoubtfulRows(Certainty.SURE, _IS_A_SUM, [row.at for row in everyone])]
    question = lazy_gettext(
        '"{name}" may include the games of the other rows. If so, those should not count again.',
        name=body.first_cells.at(everyone[0].at).strip()[:40],
    )
    return [DoubtfulRows(Certainty.LIKELY, question, [row.at for row in others])]


def _sums_under_any_name(body: Body, rows: list[_TotalsRow]) -> list[DoubtfulRows]:
    if Role.WON in body.layout.roles:
        return []  # Where the rows are wins and losses, the losses may well equal the wins.
    most_games = max((row.games for row in rows), default=0)
    sums: dict[int, int] = {}
    # A sum stands below its rows or above them. Each second look finds a total among subtotals.
    upwards = list(reversed(rows))
    for in_order in (rows, rows, upwards, upwards):
        sums |= _sums_after_their_rows([row for row in in_order if row.at not in sums], most_games)
    ordinary_row = next((row.at for row in rows if row.at not in sums), 0)
    by_certainty: defaultdict[Certainty, list[int]] = defaultdict(list)
    for at, evidence in sorted(sums.items()):
        by_certainty[_certainty(evidence, _has_a_name(body, at, ordinary_row))].append(at)
    found = []
    for certainty, indexes in by_certainty.items():
        question = lazy_ngettext(
            "row {rows} has as many games as other rows together, so it may be their total.",
            "rows {rows} have as many games as other rows together, so they may be their totals.",
            len(indexes),
            rows=listed([at + body.first_number for at in indexes]),
        )
        found.append(DoubtfulRows(certainty, _IS_A_SUM if certainty == Certainty.SURE else question, indexes))
    return found


def _sums_after_their_rows(rows: list[_TotalsRow], most_games: int) -> dict[int, int]:
    """Each row with as many games as the rows before it, and the evidence that it is their sum.

    The evidence is the number of those rows, less one for each win that the sum is out by.
    """
    sums = {}
    so_far, rows_so_far = WinsAndLosses(), 0
    for row in rows:
        own = add_up([row.plays])
        slips = (own - so_far).total()
        has_their_games = rows_so_far > 1 and _games_by_choice(own) == _games_by_choice(so_far)
        if has_their_games and (slips == 0 or row is rows[-1]):
            sums[row.at] = rows_so_far - slips
            so_far, rows_so_far = WinsAndLosses(), 0
        elif so_far.total() < most_games:
            so_far += own
            rows_so_far += 1
        else:
            break  # No row is large enough to be the sum of any more.
    return sums


def _games_by_choice(results: WinsAndLosses) -> dict[str, int]:
    return {choice: results[choice, True] + results[choice, False] for choice, _won in results}


def _certainty(evidence: int, has_a_name: bool) -> Certainty:
    if evidence < FEWEST_TO_SUM:
        return Certainty.POSSIBLE
    if has_a_name and evidence < FEWEST_TO_SUM_UNDER_A_NAME:
        return Certainty.LIKELY
    return Certainty.SURE


def _has_a_name(body: Body, at: int, ordinary_row: int) -> bool:
    """Whether a row has a name like an ordinary row's. Among Ada and Ben, "7B" is not one."""
    number = at + body.first_number
    if number <= len(body.head):
        filled = [cell for cell in body.head[number - 1] if cell]
        if len(filled) <= len(body.layout.playing):  # It holds nothing but its totals.
            return False
    return _has_digits(body.first_cells.at(ordinary_row)) or not _has_digits(body.first_cells.at(at))


def _has_digits(cell: str) -> bool:
    return any(character.isdigit() for character in cell)
