"""Decide what kind of table a sheet is, and read it."""

from dataclasses import replace

from montybox.errors import MontyboxError
from montybox.plays.origins import Part
from montybox.plays.readers.grid import MAX_COLUMNS, Row, Sheet
from montybox.plays.readers.tables.columns import Layout
from montybox.plays.readers.tables.gather import Naming
from montybox.plays.readers.tables.headers import (
    NAME_ROLES,
    SWITCHING,
    WON,
    words_of,
)
from montybox.plays.readers.tables.hints import Hints
from montybox.plays.readers.tables.layout import find_layout
from montybox.plays.readers.tables.sheet_of_rounds import read_rounds
from montybox.plays.readers.tables.sheet_of_totals import read_totals
from montybox.plays.readers.tables.summaries import first_words, is_surely_a_summary
from montybox.plays.readers.tables.totals import HEADER_ROWS, find_totals
from montybox.puzzles.box_game import on_box
from montybox_fw.games import GAMES


def read_table(naming: Naming, sheet: Sheet, hints: Hints) -> Part:
    """As totals if it holds counts, and otherwise as a row for each round."""
    naming, hints = _for_its_game(naming, sheet.head, hints)
    if hints.words:
        rows = (row for chunk in sheet.chunks(0, 0) for row in chunk)
        sheet = Sheet.of(sheet.title, (list(map(hints.english, row)) for row in rows))
        hints = replace(
            hints, columns={role: hints.english(header) for role, header in hints.columns.items()}
        )
    totals = None if hints.columns.keys() - set(NAME_ROLES) else find_totals(naming.name, sheet.head)
    try:
        layout = find_layout(naming.name, sheet.head, hints.columns)
    except MontyboxError:
        if not totals:
            raise
    else:
        if not totals or (_reads_every_row(layout, sheet.head) and WON not in totals.layout.roles):
            return read_rounds(naming, sheet, layout, hints)
    return read_totals(naming, sheet, totals, hints)


def _for_its_game(naming: Naming, head: list[Row], hints: Hints) -> tuple[Naming, Hints]:
    """A column called "Same or different?" is Bertrand's question, so the table is of that game."""
    headers = [words_of(cell[:200]) for row in head[:HEADER_ROWS] for cell in row[:MAX_COLUMNS] if cell]
    for game in GAMES[1:]:
        bets = {name.lower(): choice for choice, name in on_box(game.name).WORDS.choice.items()}
        if any(header <= {*bets, "or", "bet", "my"} and header >= set(bets) for header in headers):
            return naming._replace(rule=game.name), replace(hints, words={**bets, **hints.words})
    return naming, hints


def _reads_every_row(layout: Layout, head: list[Row]) -> bool:
    """Counts of 0 and 1 also pass for yes and no. A larger one shows that they are counts."""
    marks = [column for column in layout.playing if column.role in (WON, SWITCHING)]
    rows = [row for row in head[layout.header_row + 1 :] if not is_surely_a_summary(first_words(row))]
    return not any(
        column.read(cell) is None and any(map(str.isdigit, cell))
        for column in marks
        for cell in column.sample(rows)[:-3] or column.sample(rows)
    )
