"""Signs that a table's rows were each read rightly, and yet are not a record of rounds.

The sure signs refuse the table and the others warn. Most look only at the sheet's head, where a class fits.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from montybox.errors import MontyboxError, Notice
from montybox.plays.origins import Part
from montybox.plays.readers.grid import Row
from montybox.plays.readers.tables import cells
from montybox.plays.readers.tables.columns import NO_HEADER, Layout, NoPlays
from montybox.plays.readers.tables.headers import CHOICE, FINAL, NAME_ROLES, SWITCHING, WON, possible_roles
from montybox.plays.rounds import CHOICES, Rounds
from montybox.words import together, told, told_n
from montybox_fw.games import rules

# Stick or switch, won or lost: a key or a summary has up to four rows that look like rounds.
SUMMARY_ROWS = 4
HEADING_WORDS = 4
FEWEST_FOR_A_COPY = 10
_KEY = re.compile(r"(\w+) ?(?:=|means) ?(\w+)")
_STRUCK_OUT = re.compile(
    r"\b(ignored?|void|invalid|excluded?|disqualified|cheat\w*|peek\w*|practice|(dont|doesnt|not) count\w*)\b"
)


@dataclass(frozen=True)
class Doubts:
    name: str
    layout: Layout
    head: list[Row]
    rounds: Rounds

    def refuse_or_warn(self) -> list[Notice]:
        numbers = self.rounds.numbers["seq"]
        # By row number, as a spreadsheet shows it.
        counted = {number: self.head[number - 1] for number in numbers[numbers <= len(self.head)].tolist()}
        below = enumerate(self.head[self.layout.header_row + 1 :], start=self.layout.header_row + 2)
        others = {number: row for number, row in below if number not in counted}
        self._refuse_changed_headers(counted | others, max(counted, default=0))
        self._refuse_counts(list(counted.values()), list(others.values()))
        self._refuse_rounds_at_the_side()
        self._refuse_a_contrary_key()
        return [Notice(together(f"{self.name}:", warning)) for warning in self._warnings(counted, others)]

    def _refuse_changed_headers(self, rows: dict[int, Row], last_round: int) -> None:
        """From "Switched?" to "Stayed?", every later yes would be read the wrong way round."""
        # Under the header "Win", a cell that says "Win" is no sign of another header row.
        signs = [
            column
            for column in self.layout.columns
            if column.role not in (CHOICE, WON, SWITCHING)
            or column.read(column.header) is None
            or "?" in column.header
        ]
        for number, row in rows.items():
            if number >= last_round or all(column.sample([row]) != [column.header] for column in signs):
                continue
            for column in self.layout.columns:
                (cell,) = column.sample([row])
                is_other = cells.plain(cell) != cells.plain(column.header) and possible_roles(cell[:200])
                if column.role not in NAME_ROLES and is_other:
                    raise MontyboxError(
                        told(
                            '{name}: in row {number}, the header "{header}" changes to "{cell}". '
                            "Give each table its own sheet or file.",
                            name=self.name,
                            number=str(number),
                            header=column.header,
                            cell=cell,
                        )
                    )

    def _refuse_counts(self, counted: list[Row], others: list[Row]) -> None:
        """A row such as "Ada, switch, 7" is not one round, nor a total without the number played."""
        for column in self.layout.columns:
            counts = sum(
                cells.plain(cell).isdecimal() and column.read(cell) is None for cell in column.sample(others)
            )
            if column.role in (WON, SWITCHING) and counts > max(2, len(counted) / 10):
                raise NoPlays(
                    told(
                        '{name} holds totals under "{header}". Add a column with the number played.',
                        name=self.name,
                        header=column.header,
                    )
                )

    def _refuse_rounds_at_the_side(self) -> None:
        if self.layout.header_row == NO_HEADER or any(column.insisted for column in self.layout.columns):
            return
        headed = {index for index, header in enumerate(self.layout.headers) if header.strip()}
        found = 0
        for row in self.head:
            side = [cell[:200] for index, cell in enumerate(row) if cell and index not in headed]
            found += all(
                any(cells.meaning(cell, words) is not None for cell in side)
                for words in (cells.CHOICE_WORDS, cells.OUTCOME_WORDS)
            )
        if found > SUMMARY_ROWS + 1:
            raise MontyboxError(
                told(
                    "{name} has more rounds in columns with no header. Move them under the rest.",
                    name=self.name,
                )
            )

    def _refuse_a_contrary_key(self) -> None:
        """A note such as "0 = yes" would turn every round the wrong way."""
        notes = [cell[:200] for row in self.head if row is not self.layout.headers for cell in row]
        for key in (key for note in notes for key in _KEY.finditer(note)):
            for column in self.layout.columns:
                readings = {column.read(side) for side in key.groups()}
                if column.role in (CHOICE, WON) and None not in readings and len(readings) > 1:
                    raise MontyboxError(
                        told(
                            '{name}: the note "{key}" goes against the usual reading of "{header}". '
                            "Write the words in that column in place of the codes.",
                            name=self.name,
                            key=key[0],
                            header=column.header,
                        )
                    )

    def _warnings(self, counted: dict[int, Row], others: dict[int, Row]) -> Iterator[str]:
        numbers, plays = list(counted), self.rounds.plays
        if (
            len(self.rounds) >= FEWEST_FOR_A_COPY * 2
            and all(play.won for play in plays)
            and len({play.choice for play in plays}) > 1
        ):
            yield told("every round is a win, so the choices may be the ones that would have won.")
        finals = [column for column in self.layout.columns if column.role == FINAL and not column.insisted]
        all_switched = all(play.choice == rules.SWITCH for play in self.rounds.plays)
        if finals and all_switched and CHOICE not in self.layout.roles:
            yield (
                told(
                    'going by "{header}", every player switched. If that is only the door on offer, '
                    "add a column that says who stuck and who switched.",
                    header=finals[0].header,
                )
            )
        playing = self.layout.playing
        above = self.head[: max(0, self.layout.header_row)]
        if any(all(column.read(column.sample([row])[0]) is not None for column in playing) for row in above):
            yield told(
                "row {above} was taken as the headers, and the rounds above it were left out.",
                above=str(len(above) + 1),
            )
        for number, row in others.items():
            said = [cell.strip() for cell in row if cell.strip()]
            among_rounds = numbers and numbers[0] < number < numbers[-1]
            if among_rounds and len(said) == 1 and len(said[0].split()) >= HEADING_WORDS:
                yield told(
                    'row {number} says "{said}". The rounds after it were counted with the rest.',
                    number=str(number),
                    said=said[0][:60],
                )
        if struck := [number for number, row in counted.items() if _STRUCK_OUT.search(_notes_in(row))]:
            yield told_n(
                "the notes in row {rows} may mean that a round does not count. It was counted. Delete a row "
                "to leave it out.",
                "the notes in rows {rows} may mean that a round does not count. It was counted. Delete a row "
                "to leave it out.",
                len(struck),
                rows=", ".join(map(str, struck)),
            )
        starts = [
            after for before, after in pairwise(numbers) if not any(self.head[before]) and after > before + 1
        ]
        last_block = [number for number in numbers if starts and number >= starts[-1]]
        if 0 < len(last_block) <= SUMMARY_ROWS < len(numbers) / (len(starts) + 1) and len(numbers) == len(
            self.rounds
        ):
            yield told(
                "from row {row} on, a few rows stand apart from the rest, and were counted as rounds. If "
                "they are a key or a summary, delete them.",
                row=str(last_block[0]),
            )


def copies(tables: Sequence[tuple[str, Rounds]]) -> list[Notice]:
    """Warnings of a sheet that is a sorted copy of another, or that gathers all of the others."""
    tallies = {name: _tally(rounds) for name, rounds in tables}
    everything = sum(tallies.values(), Counter[tuple[object, ...]]())
    first_with: dict[frozenset[object], str] = {}
    warnings = []
    for name, tally in tallies.items():
        twin = first_with.setdefault(frozenset(tally.items()), name)
        is_copy = twin != name or (len(tables) > 2 and tally + tally == everything)
        if is_copy and tally.total() >= FEWEST_FOR_A_COPY:
            original = twin if twin != name else told("all the other tables together")
            warnings.append(
                Notice(
                    told(
                        "{name} has the same results as {original}. If it is a copy, its rounds were "
                        "counted twice: remove it.",
                        name=name,
                        original=original,
                    )
                )
            )
    return warnings


def _tally(rounds: Rounds) -> Counter[tuple[object, ...]]:
    kinds, codes = rounds.coded(lambda play: (play.car, play.pick, play.opened, play.choice, play.won))
    return Counter(dict(zip(kinds, np.bincount(codes).tolist(), strict=True)))


def _notes_in(row: Row) -> str:
    return cells.plain(" ".join(row)[:1000])


def sums_up(sheet: Part, sheets: Sequence[Part]) -> bool:
    """Whether it holds only the totals of a workbook's other sheets."""

    def counts(part: Part) -> Counter[tuple[str, bool]]:
        kinds, codes = part.rounds.coded(lambda play: (play.choice, play.won))
        return Counter(
            {
                kinds[code]: count
                for code, count in Counter(codes.tolist()).items()
                if kinds[code][0] in CHOICES
            }
        )

    others = [part for part in sheets if part is not sheet]
    is_totals = bool(sheet.rounds.numbers["from_total"].any())
    could_be = len(others) > 1 or not all(part.rounds.numbers["from_total"].any() for part in others)
    return is_totals and could_be and counts(sheet) == sum(map(counts, others), Counter())
