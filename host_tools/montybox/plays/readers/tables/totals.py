"""Tables of totals. Every count is placed by its header and its row: whose choice, and won, lost or played.

That one rule reads a row for each pupil, "7 out of 10", a two-by-two table either way up, and a tally.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from montybox.errors import MontyboxError
from montybox.plays.readers.grid import MAX_COLUMNS, Row
from montybox.plays.readers.tables import cells
from montybox.plays.readers.tables.columns import Column, Layout, NoPlays
from montybox.plays.readers.tables.dates import is_date
from montybox.plays.readers.tables.headers import (
    CHOICE,
    DATE,
    NAME_ROLES,
    WON,
    is_no_record,
    possible_roles,
    strategy_in,
    words_of,
)
from montybox.plays.readers.tables.summaries import first_words, is_surely_a_summary
from montybox.plays.rounds import BOTH, CHOICES
from montybox.words import told
from montybox_fw.games.rules import STICK, SWITCH

HEADER_ROWS = 50
WINS, LOSSES, PLAYED = "wins", "losses", "played"
_MEASURES = {
    WINS: words_of("win wins won winning cars car successes correct w"),
    LOSSES: words_of("lose loss losses lost losing loses goats goat failures l"),
    PLAYED: words_of(
        "played plays games rounds trials tries attempts total times n count frequency freq tally number "
        "students many"
    ),
}
_WORDS: dict[str, Mapping[str, str | bool]] = {CHOICE: cells.CHOICE_WORDS, WON: cells.OUTCOME_WORDS}
_OUT_OF = re.compile(r"(?:out of|\bof|/|\bin)\s*(\d{1,7})\b|\b(\d{1,7}) (?:games|rounds|trials|tries|plays)")
_PAIR = re.compile(r"(\d{1,7}) (?:out of |of )?(\d{1,7})")
Counts = dict[tuple[str, bool], int]  # by choice, and whether it won


@dataclass(frozen=True)
class Counted:
    """A column of counts. What its header leaves open, the row has to say."""

    column: Column
    choice: str | None
    measure: str | None
    out_of: int | None


@dataclass(frozen=True)
class Totals:
    """`layout` has the columns that name a row: its choice, its outcome, and whose it is."""

    layout: Layout
    counted: list[Counted]
    # One number of games serves both choices, which were scored on the same rounds.
    scores_both: bool = False

    def read(self, row: Row) -> Counts | str:
        """The rounds in a row, or why it has none."""
        named = {column.role: column.read(column.sample([row])[0]) for column in self.layout.playing}
        found: dict[str, dict[str, int]] = defaultdict(dict)
        for each in self.counted:
            (cell,) = each.column.sample([row])
            if cells.is_blank(cell) and not _tally_marks(cell):
                continue
            if not (numbers := _numbers(cell, each)):
                return told(
                    '"{cell}" under "{header}" is not a count',
                    cell=cell.strip()[:40],
                    header=each.column.header,
                )
            choice = (
                each.choice
                or named.get(CHOICE)
                or ("" if CHOICE not in named and each.measure == PLAYED else None)
            )
            by_row = None if named.get(WON) is None else WINS if named[WON] else LOSSES
            measure = (
                WINS
                if numbers[1] is not None
                else by_row
                if WON in named and each.measure in (None, PLAYED)
                else each.measure
            )
            if choice is None or measure is None:
                return told("it names no choice, or no outcome")
            found[str(choice)][measure] = numbers[0]
            if (played := each.out_of if numbers[1] is None else numbers[1]) is not None:
                found[str(choice)].setdefault(PLAYED, played)
        return self._rounds(found, WON in named)

    def _rounds(self, found: dict[str, dict[str, int]], row_has_outcome: bool) -> Counts | str:
        shared, counts = found.pop("", {}).get(PLAYED), Counts()
        for choice, said in found.items():
            wins, losses, played = said.get(WINS), said.get(LOSSES), said.get(PLAYED)
            played = shared if played is None and None in (wins, losses) else played
            if row_has_outcome or played is None:
                if not row_has_outcome and None in (wins, losses):
                    return told("the number played is missing")
                played = (wins or 0) + (losses or 0)
            if wins is None and losses is None and played:
                return told("the number of wins is missing")
            wins = played - (losses or 0) if wins is None else wins
            if not 0 <= wins <= played or losses not in (None, played - wins):
                return told("it contradicts itself (the counts do not add up)")
            counts |= {(choice, True): wins, (choice, False): played - wins}
        if self.scores_both and counts:
            if counts.get((STICK, True)) != counts.get((SWITCH, False)):
                return told("it contradicts itself (the counts do not add up)")
            return {(BOTH, won): counts[SWITCH, won] for won in (True, False)}
        return counts


def find_totals(name: str, head: list[Row]) -> Totals | None:
    for index, headers in enumerate(head[:HEADER_ROWS]):
        rows = [
            row
            for row in head[index + 1 :]
            if any(map(str.strip, row)) and not is_surely_a_summary(first_words(row))
        ]
        # A choice that heads two columns, as a merged cell does, is written above the first of them.
        stacked = (
            [
                f"{upper} {lower}"
                for upper, lower in zip(_spread(head[index - 1], len(headers)), headers, strict=True)
            ]
            if index
            else headers
        )
        for each in (headers, stacked) if rows and not any(map(str.isdecimal, headers)) else ():
            if totals := _under(name, index, each[:MAX_COLUMNS], rows):
                return totals
    return None


def _spread(upper: Row, width: int) -> list[str]:
    spread = [*upper, *[""] * width][:width]
    for index in range(1, width):
        spread[index] = spread[index].strip() or spread[index - 1]
    return spread


def _under(name: str, header_row: int, headers: Row, rows: list[Row]) -> Totals | None:
    naming, counted = list[Column](), list[Counted]()
    for index in range(min(MAX_COLUMNS, max(len(headers), len(rows[0])))):
        column = Column.of("", index, headers)
        sample = [cell for cell in column.sample(rows) if cell.strip()]
        if not sample:
            continue
        header = headers[index][:200] if index < len(headers) else ""
        counts = None if is_no_record(header, but={"total", "count", "if"}) else _counted(column, header)
        is_numeric = sum(bool(_numbers(cell, counts)) for cell in sample) >= 0.8 * len(sample)
        if counts and is_numeric and (counts.choice or counts.measure):
            counted.append(counts)
        elif role := _role(header, sample, {each.role for each in naming}):
            naming.append(Column(role, index, column.header, _WORDS.get(role, {})))
    roles = {column.role for column in naming}
    if WON in roles:  # Beside an outcome, "Total" sums up the row, unless it is the only count.
        counted = [each for each in counted if each.choice] or [
            each for each in counted if each.measure == PLAYED
        ][:1]
        if not _are_counts(counted, rows, naming):
            return None
    elif all(each.measure == PLAYED for each in counted):
        return None
    totals = Totals(Layout(header_row, headers, naming), counted)
    if (CHOICE in roles) == any(each.choice for each in counted):
        return None  # Either the rows or the headers name the choice, and never both.
    if sum(isinstance(found := totals.read(row), dict) and bool(found) for row in rows) <= len(rows) / 2:
        return None
    _refuse_doubles(name, counted)
    _refuse_running_totals(name, counted, rows)
    return _with_shared_games(name, totals, rows)


def _counted(column: Column, header: str) -> Counted:
    words = set(cells.plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header)).split())
    measure = next((measure for measure, known in _MEASURES.items() if words & known), None)
    stated = _OUT_OF.search(" / ".join(map(cells.plain, header.split("/"))))
    out_of = int(stated[1] or stated[2]) if stated else None
    return Counted(column, strategy_in(header), WINS if out_of and measure != LOSSES else measure, out_of)


def _role(header: str, sample: list[str], taken: set[str]) -> str | None:
    for role, words in _WORDS.items():
        if (
            role not in taken
            and not is_no_record(header)
            and sum(cells.meaning(cell[:200], words) is not None for cell in sample) >= 0.6 * len(sample)
        ):
            return role
    roles = [role for role in possible_roles(header) if role in NAME_ROLES and role not in taken]
    return next((role for role in roles if role != DATE or is_date(sample[0])), None)


def _numbers(cell: str, under: Counted | None) -> tuple[int, int | None] | None:
    """A count, and what it is out of if the cell says so. Under a choice, "win" is one round."""
    if marks := _tally_marks(cell):
        return marks, None
    text = (
        cells.plain(re.sub(r"(?<=\d)[,.'\s](?=\d{3}\b)", "", cell[:200], count=2)) if "%" not in cell else ""
    )
    if text.isdecimal() and len(text) < 10:
        return int(text), None
    if (pair := _PAIR.fullmatch(text)) and re.search(r"/|[^\W\d]", cell):
        return int(pair[1]), int(pair[2])
    if not under or not under.choice or under.measure not in (None, WINS):
        return None
    won = cells.meaning(cell[:200], cells.OUTCOME_WORDS | (cells.YES_NO if under.measure else {}))
    return None if won is None else (int(won), 1)


def _tally_marks(cell: str) -> int:
    return len(cell.replace(" ", "")) if re.fullmatch(r"[I|]+( [I|]+)*", cell.strip()) else 0


def _are_counts(counted: Sequence[Counted], rows: list[Row], naming: list[Column]) -> bool:
    """Beside a choice and an outcome, a column of numbers may only be numbering the rounds."""
    if not counted or counted[0].choice:
        return bool(counted)
    column = counted[0].column
    counts = [(_numbers(cell, counted[0]) or (0,))[0] for cell in column.sample(rows)]
    all_differ = len(set(zip(*(each.sample(rows) for each in naming), strict=True))) == len(rows)
    says_so = bool(words_of(column.header) & {"count", "frequency", "freq", "tally"})
    jumps = any(count > 1 and count - before not in (0, 1) for before, count in pairwise([0, *counts]))
    return jumps and (says_so or (all_differ and all(each.role in (CHOICE, WON, "label") for each in naming)))


def _refuse_doubles(name: str, counted: list[Counted]) -> None:
    seen: dict[object, Counted] = {}
    for each in counted:
        if (
            other := seen.setdefault((each.choice, each.measure), each)
        ) is not each and each.measure != PLAYED:
            raise MontyboxError(
                told(
                    '{name}: "{header}" and "{other}" count the same thing. Keep one.',
                    name=name,
                    header=other.column.header,
                    other=each.column.header,
                )
            )


def _refuse_running_totals(name: str, counted: list[Counted], rows: list[Row]) -> None:
    columns = [[(_numbers(cell, each) or (0,))[0] for cell in each.column.sample(rows)] for each in counted]
    sums = list(map(sum, zip(*columns, strict=True)))
    if len(rows) > 4 and all(column == sorted(column) for column in columns) and len(set(sums)) == len(sums):
        raise MontyboxError(
            told(
                "{name}: every count rises from row to row, so each row may include the ones before "
                "it. If so, keep only the last row. If not, put the rows in another order.",
                name=name,
            )
        )


def _with_shared_games(name: str, totals: Totals, rows: list[Row]) -> Totals:
    """One "Games" column beside each choice's wins is the number for each, or of rounds that scored both."""
    shared = [each for each in totals.counted if each.measure == PLAYED and not each.choice]
    own = {each.choice for each in totals.counted if each.measure in (PLAYED, LOSSES) or each.out_of}
    if (
        not shared
        or CHOICE in totals.layout.roles
        or own >= set(CHOICES)
        or {each.choice for each in totals.counted} < {None, *CHOICES}
    ):
        return totals
    counts = [found for row in rows if isinstance(found := totals.read(row), dict) and found]
    spare = [found.get((SWITCH, False), 0) - found.get((STICK, True), 0) for found in counts]
    if not any(spare):
        return Totals(totals.layout, totals.counted, scores_both=True)
    if min(spare) < 0 or words_of(shared[0].column.header) & {"each", "per"}:
        return totals
    raise NoPlays(
        told(
            '{name}: "{header}" could be the games played with each choice, or with both together. '
            'Call it "Games each", or give each choice a column of its own.',
            name=name,
            header=shared[0].column.header,
        )
    )
