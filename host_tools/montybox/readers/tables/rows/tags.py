"""Reads a row together with the tags that belong to its plays: the class, the mystery and the game."""

import re
from collections.abc import Sequence

from montybox.errors import MontyboxError
from montybox.languages.messages import lazy_gettext
from montybox.played.play import typed_mystery_rule
from montybox.readers.tables.columns.column import Column
from montybox.readers.tables.columns.layout import Layout
from montybox.readers.tables.columns.one_row import BLANK_PLAY, read_row
from montybox.readers.tables.columns.row_reading import NoRound, RowReading
from montybox.readers.tables.info import TableInfo
from montybox.readers.tables.roles import Role
from montybox.readers.tables.rows.body import KEPT_APART
from montybox.readers.tables.rows.second_table import HEADER_ROW, is_header_row
from montybox.readers.tables.words import cells, headers
from montybox_fw.games import MODES, hosts
from montybox_fw.games.bertrand import BertrandsBox

BERTRAND = BertrandsBox.name
_OTHER_RULES = {*MODES, "biased"} - {hosts.CLASSIC, BERTRAND}


class TaggedRowReader:
    def __init__(self, info: TableInfo, layout: Layout) -> None:
        self._name = info.name
        self._layout = layout
        self._tags = [column for column in layout.tags if column.role not in KEPT_APART]
        rule = BERTRAND if _is_of_bets(layout) else hosts.CLASSIC
        self._blank = BLANK_PLAY._replace(label=info.label, rule=rule)

    def read(self, row: Sequence[str]) -> RowReading:
        """`row` has the cells of the playing columns, and then those of the tags."""
        if is_header_row(self._layout, row):
            return HEADER_ROW
        first_tag = len(self._layout.playing)
        blank = self._blank
        for tag, cell in zip(self._tags, row[first_tag:], strict=True):
            if tag.role == Role.LABEL:
                blank = blank._replace(label=cell.strip() or blank.label)
            elif tag.role == Role.MYSTERY:
                blank = blank._replace(rule=self._mystery(tag, cell))
            elif cells.plain(cell).startswith(BERTRAND):
                blank = blank._replace(rule=BERTRAND)
            elif _is_another_game(tag, cell):
                reason = lazy_gettext(
                    '"{cell}" under "{header}" is not the classic game with three doors',
                    cell=cell.strip()[:40],
                    header=tag.header,
                )
                return NoRound(reason)
        return read_row(self._layout, row[:first_tag], blank)

    def _mystery(self, tag: Column, cell: str) -> str:
        """An id like a box's mystery has. It only tells the hosts apart, and hides none."""
        number = cells.plain(cell) or "0"
        if not re.fullmatch(r"[0-9]{1,4}", number):
            what = lazy_gettext(
                '{name}: "{cell}" under "{header}" is not a number.',
                name=self._name,
                cell=cell.strip()[:40],
                header=tag.header,
            )
            raise MontyboxError(what)
        return typed_mystery_rule(int(number))


def _is_of_bets(layout: Layout) -> bool:
    """In Bertrand's box the player bets on "same" or "different"."""
    column = layout.first(Role.CHOICE)
    if not column or "different" not in column.words:
        return False
    return headers.is_a_bet(column.header) or "different" in column.word_counts


def _is_another_game(tag: Column, cell: str) -> bool:
    said = cells.plain(cell)
    if said.isdecimal():
        return said != "3" and headers.says(tag.header, "doors")
    return said in _OTHER_RULES
