"""Read a whole sheet of someone's plays, and refuse one that would be misread."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from operator import itemgetter

import numpy as np

from montybox.errors import MontyboxError
from montybox.plays.archive import IMPORTED
from montybox.plays.grid import HEAD_ROWS, Row, Sheet
from montybox.plays.reading import TABLE, TOTALS, Origin, Part, sift
from montybox.plays.rounds import Coder, Ints, Play, join
from montybox.plays.tables import cells
from montybox.plays.tables.doubts import Doubts
from montybox.plays.tables.headers import (
    CHOICE,
    DOOR_ROLES,
    FINAL,
    NAME_ROLES,
    PICK,
    PLAYER,
    WON,
    says_first,
    words_of,
)
from montybox.plays.tables.layout import Column, Layout, NoPlays, find_layout
from montybox.plays.tables.rows import MISSING, WANTED, read_row
from montybox_fw.core import rules

MAX_DIFFERENT_ROWS = 100_000
# A door number that is this much rarer than the rest is a slip of the pen.
SLIPS = 0.1
_EMPTY, _TOTALS = -1, -2
_TOTAL_WORDS = ("total", "sum", "average", "mean")
_TOTAL_ROW = re.compile(
    rf"\W*((grand |sub-?)?({'|'.join(_TOTAL_WORDS)})s?\b|(summary|mode|median|most common|example)\b(?![@.])"
    r"|e\.?g\b|key:)",
    re.IGNORECASE,
)
_OTHER_RULES = {*rules.HOSTS, rules.BERTRAND, rules.MYSTERY, "biased"} - {rules.CLASSIC}


def read_table(name: str, sheet: Sheet, wanted: Mapping[str, str]) -> Part:
    """`name` tells this sheet from all others, and is the label of rows that have none."""
    layout = find_layout(name, sheet.head, wanted)
    columns = [column for column in layout.columns if column.role != PLAYER]
    settings = _setting_columns(layout, sheet.head)
    headings = [column for column in layout.columns if _heads_its_rows(column, layout, sheet.head)]
    places = [column.index for column in columns] + settings
    rows, codes, players = _different_rows(name, sheet, layout, places, headings)
    times = np.bincount(codes[codes >= 0], minlength=len(rows)).tolist()
    first_number = _first_door_number(name, columns, rows, times)
    _check_one_layout(name, columns, rows)
    blank = Play("", name, IMPORTED, name, rules.CLASSIC, *(rules.NO_DOOR,) * 4, "", "")
    outcomes = [
        _other_game(layout, settings, row[len(columns) :])
        or read_row(blank, columns, row[: len(columns)], first_number)
        for row in rows
    ]
    _check_both_sides(name, columns, rows, outcomes, times)
    first_row = layout.header_row + 2
    numbers = {"seq": np.arange(len(codes)) + first_row, "player": players}
    rounds, skipped = sift(name, [*outcomes, TOTALS, ""], codes, first_row, numbers)
    if not len(rounds):
        raise NoPlays(f"{name} has no rounds under its headers.")
    warnings = Doubts(name, layout, sheet.head, rounds).refuse_or_warn()
    mapping = {column.role: column.header for column in reversed(layout.columns)}
    notes = _notes(columns, rows, first_number)
    notes += [
        f'An empty cell under "{column.header}" is taken to repeat the one above.' for column in headings
    ]
    return Part(
        rounds, Origin(name, TABLE, len(rounds), dict(reversed(mapping.items())), notes, skipped), warnings
    )


def _different_rows(
    name: str, sheet: Sheet, layout: Layout, places: list[int], headings: list[Column]
) -> tuple[list[tuple[str, ...]], Ints, Ints]:
    """The different sets of cells at `places`; which of them each row has; and each row's player."""
    coder: Coder[tuple[str, ...]] = Coder()
    names: Coder[str] = Coder()
    names.encode([""])
    player_at = [column.index for column in layout.columns if column.role == PLAYER]
    codes, players = list[Ints](), list[Ints]()
    above = {column.index: "" for column in headings}
    for chunk in sheet.chunks(layout.header_row + 1, max(places + player_at) + 1):
        texts = list(map(str.strip, map(" ".join, chunk)))
        if above:
            chunk = [_filled_down(row, above) for row in chunk]
        code = coder.encode(map(itemgetter(*places), chunk))
        if len(coder) > MAX_DIFFERENT_ROWS:
            raise MontyboxError(
                f"{name} has over {MAX_DIFFERENT_ROWS:,} different rows, so its columns cannot be doors, "
                "choices and labels. Choose others with --column ROLE=HEADER."
            )
        if not all(texts):
            code[[not text for text in texts]] = _EMPTY
        # "Total, 1, 0" or "Example, switch, win" would pass for a round. Far down, only totals are sought.
        if len(codes) < 2 or any(map("".join(texts).lower().__contains__, _TOTAL_WORDS)):
            code[[bool(_TOTAL_ROW.match(text)) for text in texts]] = _TOTALS
        codes.append(code)
        named = (" ".join(row[player_at[0]].casefold().split()) for row in chunk)
        players.append(names.encode(named) if player_at else np.zeros(len(chunk), np.int64))
    return coder.values, join(codes), join(players)


def _heads_its_rows(column: Column, layout: Layout, head: list[Row]) -> bool:
    """A class or a name is often written once, or in a merged cell, beside the first of its rounds."""
    if column.role not in NAME_ROLES:
        return False
    play, below = layout.columns[0], head[layout.header_row + 1 :]
    rounds = [row for row, cell in zip(below, play.sample(below), strict=True) if play.read(cell) is not None]
    named = [bool(cell.strip()) for cell in column.sample(rounds)]
    return any(named[:1]) and sum(named) <= (len(named) + 1) / 2 < len(named)


def _filled_down(row: Row, above: dict[int, str]) -> Row:
    above.update({index: row[index] for index in above if row[index].strip()})
    return [above.get(index, cell) for index, cell in enumerate(row)]


def _first_door_number(
    name: str, columns: Sequence[Column], rows: Sequence[Sequence[str]], times: list[int]
) -> int:
    seen: Counter[int] = Counter()
    for row, count in zip(rows, times, strict=True):
        for column, cell in zip(columns, row, strict=False):
            if column.role in DOOR_ROLES and (door := cells.door(cell, 1)) is not None:
                seen[min(door, 4) if cells.door_number(cell) is not None or door > 3 else 1] += count
    if seen[4] > max(len(columns), SLIPS * seen.total()):
        raise MontyboxError(f"{name} has doors past 3. A report is about games with three doors.")
    if min(seen[0], seen[3]) > max(1, SLIPS * max(seen[0], seen[3])) or seen[0] == seen[3] > 0:
        raise MontyboxError(
            f"{name} has both a door 0 and a door 3. Number the doors 1, 2, 3 in every column."
        )
    return 0 if seen[0] > seen[3] else 1


def _setting_columns(layout: Layout, head: list[Row]) -> list[int]:
    """Columns that may say that a row is from another game. Under "Game" there may just be numbering."""
    used = {column.index for column in layout.columns}
    return [
        index
        for index, header in enumerate(layout.headers)
        if index not in used
        and (_counts_doors(header) or cells.plain(header) in ("host", "rule", "game", "variant"))
        and len(set(Column("", index, header).sample(head))) < HEAD_ROWS / 2
    ]


def _counts_doors(header: str) -> bool:
    return words_of(header) - {"number", "num", "no", "n", "of", "total"} == {"doors"}


def _other_game(layout: Layout, settings: list[int], row: Sequence[str]) -> str:
    for index, cell in zip(settings, row, strict=True):
        header, value = layout.headers[index].strip(), cells.plain(cell)
        if value in _OTHER_RULES or (_counts_doors(header) and value.isdecimal() and value != "3"):
            return f'"{cell.strip()}" under "{header}" is not the classic game with three doors'
    return ""


def _check_one_layout(name: str, columns: Sequence[Column], rows: Sequence[Sequence[str]]) -> None:
    headers = [cells.plain(column.header) for column in columns]
    for row in rows:
        said = [cells.plain(cell) for cell in row[: len(columns)]]
        if sum(cell in headers and cell != own for cell, own in zip(said, headers, strict=True)) > 1:
            raise MontyboxError(
                f"{name} holds a second table with its columns in another order. Give it its own file."
            )


def _check_both_sides(
    name: str,
    columns: Sequence[Column],
    rows: Sequence[Sequence[str]],
    outcomes: Sequence[Play | str],
    times: list[int],
) -> None:
    """If only the wins are marked, skipping the other rows would leave a game that is always won."""
    plays = [play for play, count in zip(outcomes, times, strict=True) if count and isinstance(play, Play)]
    played = [(place, column) for place, column in enumerate(columns) if column.role not in NAME_ROLES]
    for role, sides in ((CHOICE, {play.choice for play in plays}), (WON, {play.won for play in plays})):
        faults = Counter[str]()
        for row, fault, count in zip(rows, outcomes, times, strict=True):
            if isinstance(fault, str) and fault.endswith((MISSING[role], WANTED[role])):
                faults[fault] += count * any(column.read(row[place]) is not None for place, column in played)
        if len(sides) == 1 and faults.total() > 1:
            side = sides.pop() if role == CHOICE else "win" if sides.pop() else "loss"
            raise MontyboxError(
                f"{name}: every row that can be read is a {side}, and in {faults.total():,} others "
                f"{faults.most_common(1)[0][0]}. To skip them would mislead. Write {WANTED[role]} in each."
            )


def _notes(columns: Sequence[Column], rows: Sequence[Sequence[str]], first_number: int) -> list[str]:
    """Everything that was taken on trust."""
    notes = ["Doors 0, 1 and 2 are shown as 1, 2 and 3."] if first_number == 0 else []
    checked = {FINAL, WON} & {column.role for column in columns}
    for place, column in enumerate(columns):
        if column.role == PICK and not (checked or column.insisted or says_first(column.header)):
            notes.append(f'"{column.header}" is taken as the first pick, before any switch.')
        yeses = [row[place].strip() for row in rows if cells.TICKS.get(cells.word(row[place]))]
        if column.role in (CHOICE, WON) and yeses and (value := column.read(yeses[0])) is not None:
            means = value if column.role == CHOICE else "a win" if value else "a loss"
            notes.append(f'"{yeses[0]}" under "{column.header}" means {means}.')
    return notes
