"""Signs that a table's rows can each be read, and yet are not a record of rounds.

A sure sign refuses the table. One that the user can overrule, by naming the columns, is asked about. A slight
one is only a warning.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from montybox.errors import MontyboxError, Notice
from montybox.languages.messages import Message, Text, joined, lazy_gettext, lazy_ngettext, listed
from montybox.played.play import CHOICES, WinsAndLosses
from montybox.played.ranges import ranges_of
from montybox.readers.errors import Unclear
from montybox.readers.grid import Row
from montybox.readers.tables.columns.column import Basis
from montybox.readers.tables.columns.layout import Layout
from montybox.readers.tables.columns.one_row import WANTED
from montybox.readers.tables.columns.row_reading import NoRound
from montybox.readers.tables.roles import Role
from montybox.readers.tables.rows.body import Body
from montybox.readers.tables.rows.doubtful_rows import Certainty, DoubtfulRows
from montybox.readers.tables.rows.numbering import games_not_won
from montybox.readers.tables.words import cells
from montybox.readers.tables.words.marks import SIDE_NAMES
from montybox.readers.tables.words.summaries import SUMMARY_ROWS
from montybox_fw.games.rules import STICK, SWITCH

TOO_LUCKY = 0.0002  # as a chance. It takes 22 wins in a row by switching, or 8 by sticking.
MOST_RANGES = 50  # of rows, in a command that can still be pasted
_THE_CHANCES = {(STICK, True): 1, (STICK, False): 2, (SWITCH, True): 2, (SWITCH, False): 1}
_STRUCK_OUT = re.compile(
    r"\b(ignored?|void|invalid|excluded?|disqualified|cheat\w*|peek\w*|practice|(dont|doesnt|not) count\w*)\b"
)


def doubts_about(body: Body, doubtful_rows: list[DoubtfulRows]) -> list[Notice]:
    """Raises a refusal or a question, or returns warnings. An answered question is still a warning."""
    results = body.results()
    with_a_choice = [(choice, won) for choice, won in results if choice in CHOICES]
    _refuse_one_side(body, Role.CHOICE, sides={choice for choice, _won in with_a_choice})
    _refuse_one_side(body, Role.WON, sides={won for _choice, won in with_a_choice})
    questions = [rows.why for rows in doubtful_rows]
    questions += [*_all_wins(results), *_about_totals(body.layout, results)]
    if questions and not body.layout.has_users_columns:
        raise _question(body, questions, doubtful_rows)
    warnings = [*questions, *_all_switched(body.layout, results), *_rounds_above(body), *_odd_rounds(body)]
    return [Notice(_about(body, warning)) for warning in warnings]


def _about(body: Body, *sentences: Text) -> Message:
    return joined(body.name, joined(*sentences), between=": ")


def _question(body: Body, questions: list[Text], doubtful_rows: list[DoubtfulRows]) -> Unclear:
    """The best guess skips the rows that are likely to be no rounds."""
    likely = {index for rows in doubtful_rows if rows.certainty == Certainty.LIKELY for index in rows.indexes}
    skip = ranges_of(sorted(index + body.first_number for index in likely))
    if skip and len(skip) <= MOST_RANGES:
        return Unclear(_about(body, *questions), skip=skip)
    return Unclear(_about(body, *questions, lazy_gettext("If it is right as it is, confirm the columns.")))


def _refuse_one_side(body: Body, role: Role, sides: set[object]) -> None:
    """If only the wins are marked, skipping the other rows would leave a game that is always won.

    `sides` is what the rows that could be read say in this role.
    """
    if len(sides) != 1:
        return
    reasons: Counter[Text] = Counter()
    for row, reading, times in body.different_rows():
        if isinstance(reading, NoRound) and reading.lacks == role:
            columns_and_cells = zip(body.layout.playing, row, strict=False)
            if any(column.can_read(cell) for column, cell in columns_and_cells):  # So it is no footnote.
                reasons[reading.reason] += times
    if reasons.total() > 1:
        raise MontyboxError(
            lazy_gettext(
                "{name}: every row that can be read is a {side}, and in {faults} others {reason}. "
                "To skip them would mislead. Write {wanted} in each.",
                name=body.name,
                side=SIDE_NAMES[sides.pop()],
                faults=reasons.total(),
                reason=max(reasons, key=lambda reason: reasons[reason]),
                wanted=WANTED[role],
            )
        )


def _all_wins(results: WinsAndLosses) -> Iterator[Text]:
    by_sticking = results[STICK, True]
    luck = (1 / 3) ** by_sticking * (2 / 3) ** (results.total() - by_sticking)
    if luck < TOO_LUCKY and all(won for _choice, won in results):
        yield lazy_gettext(
            "every round is a win. It may list only the wins, or the choices that would have won."
        )


def _about_totals(layout: Layout, results: WinsAndLosses) -> Iterator[Text]:
    if layout.is_totals and results == _THE_CHANCES:
        yield lazy_gettext("1/3 and 2/3 may be the chances, and not games that were played.")
    games = layout.first(Role.GAMES)
    not_won = games_not_won(replace(layout, counts_both=False))
    # If any row had more wins than games, the games would have to be those of each choice.
    if games and any(not_won) and min(not_won) >= 0:
        yield lazy_gettext(
            '"{header}" could be the games played with each choice, or with both together. If it is both, '
            "give each choice a column of its own.",
            header=games.header,
        )


def _all_switched(layout: Layout, results: WinsAndLosses) -> Iterator[Text]:
    final = layout.first(Role.FINAL)
    choices = {choice for choice, _won in results}
    if final and final.basis != Basis.USER and Role.CHOICE not in layout.roles and choices == {SWITCH}:
        yield lazy_gettext(
            'going by "{header}", every player switched. If that is only the door on offer, '
            "add a column that says who stuck and who switched.",
            header=final.header,
        )


def _rounds_above(body: Body) -> Iterator[Text]:
    above = body.head[: body.layout.sample.rows_above]
    if any(_is_a_whole_round(row, body.layout) for row in above):
        yield lazy_gettext(
            "row {above} was taken as the headers, and the rounds above it were left out.",
            above=str(len(above) + 1),
        )


def _is_a_whole_round(row: Row, layout: Layout) -> bool:
    return all(column.index < len(row) and column.can_read(row[column.index]) for column in layout.playing)


def _odd_rounds(body: Body) -> Iterator[Text]:
    """They are sought only in the sheet's head, which is long enough for a class."""
    if body.layout.is_totals:
        return
    numbers = body.played() + body.first_number
    in_head = numbers[numbers <= len(body.head)].tolist()
    odd = {number for number in in_head if _is_struck_out(body.head[number - 1])}
    if len(in_head) == len(numbers):
        odd.update(_short_block_at_the_end(in_head, body.head))
    if odd:
        yield lazy_ngettext(
            "row {rows} may be a key, or a round that should not count. It was counted. Delete it to "
            "leave it out.",
            "rows {rows} may be a key, or rounds that should not count. They were counted. Delete them "
            "to leave them out.",
            len(odd),
            rows=listed(sorted(odd)),
        )


def _is_struck_out(row: Row) -> bool:
    return bool(_STRUCK_OUT.search(" ".join(map(cells.plain, row))))


def _short_block_at_the_end(numbers: list[int], head: list[Row]) -> list[int]:
    """A few rounds after an empty row may be a key, unless the whole table is in such short blocks."""
    # A row's number is one more than its index, so `head[before]` is the row below `before`.
    after_a_gap = [
        after for before, after in pairwise(numbers) if after > before + 1 and not any(head[before])
    ]
    if not after_a_gap:
        return []
    last_block = [number for number in numbers if number >= after_a_gap[-1]]
    usual_length = len(numbers) / (len(after_a_gap) + 1)
    return last_block if len(last_block) <= SUMMARY_ROWS < usual_length else []
