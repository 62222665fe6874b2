"""Read a sheet with a row for each round, and refuse one that would be misread."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from montybox.errors import MontyboxError
from montybox.plays.origins import TABLE, TOTALS, Origin, Part, sift
from montybox.plays.readers.grid import HEAD_ROWS, Row, Sheet
from montybox.plays.readers.tables import cells
from montybox.plays.readers.tables.columns import Column, Layout, NoPlays
from montybox.plays.readers.tables.doubts import Doubts
from montybox.plays.readers.tables.gather import Naming, gather
from montybox.plays.readers.tables.headers import (
    CHOICE,
    DATE,
    DOOR_ROLES,
    FINAL,
    NAME_ROLES,
    OTHER,
    PICK,
    PLAYER,
    SWITCHING,
    WON,
    says_first,
    words_of,
)
from montybox.plays.readers.tables.hints import Hints
from montybox.plays.readers.tables.rows import WANTED, Fault, blank_play, read_row
from montybox.plays.rounds import Play
from montybox.words import told
from montybox_fw.games import MODES, hosts
from montybox_fw.games.rules import STICK, SWITCH

# A door number that is this much rarer than the rest is a slip of the pen.
SLIPS = 0.1
SIDES: dict[object, str] = {
    STICK: told("stick"),
    SWITCH: told("switch"),
    True: told("win"),
    False: told("loss"),
}
MEANS = SIDES | {True: told("a win"), False: told("a loss")}
MYSTERY_HEADER = "mystery number"
_OTHER_RULES = {*MODES, "biased"} - {hosts.CLASSIC}


def read_rounds(naming: Naming, sheet: Sheet, layout: Layout, hints: Hints) -> Part:
    name = naming.name
    columns = [column for column in layout.columns if column.role not in (PLAYER, DATE)]
    settings = _setting_columns(layout, sheet.head)
    rows = gather(naming, sheet, layout, [column.index for column in columns] + settings, hints)
    times = np.bincount(rows.codes[rows.codes >= 0], minlength=len(rows.different)).tolist()
    first_number = _first_door_number(name, columns, rows.different, times)
    _check_one_layout(name, columns, rows.different)
    blank = blank_play(naming.label)._replace(rule=naming.rule)
    outcomes = [
        _other_game(layout, settings, row[len(columns) :])
        or read_row(
            _as_mystery(name, blank, layout, settings, row[len(columns) :]),
            columns,
            row[: len(columns)],
            first_number,
        )
        for row in rows.different
    ]
    _check_both_sides(name, columns, rows.different, outcomes, times)
    rounds, skipped = sift(name, [*outcomes, TOTALS, ""], rows.codes, layout.header_row + 2, rows.numbers)
    if not len(rounds):
        raise NoPlays(told("{name} has no rounds under its headers.", name=name))
    warnings = Doubts(name, layout, sheet.head, rounds).refuse_or_warn()
    roles = {column.role: column.header for column in reversed(layout.columns)}
    notes = _notes(layout, columns, rows.different, first_number) + rows.notes
    return Part(
        rounds,
        Origin(name, TABLE, len(rounds), dict(reversed(roles.items())), notes, skipped),
        rows.warnings + warnings,
    )


def _first_door_number(
    name: str, columns: Sequence[Column], rows: Sequence[Sequence[str]], times: list[int]
) -> int:
    seen: Counter[int] = Counter()
    for row, count in zip(rows, times, strict=True):
        for column, cell in zip(columns, row, strict=False):
            if column.role in DOOR_ROLES and (door := cells.door(cell, 1)) is not None:
                seen[min(door, 4) if cells.door_number(cell) is not None or door > 3 else 1] += count
    if seen[4] > max(len(columns), SLIPS * seen.total()):
        raise MontyboxError(
            told("{name} has doors past 3. A report is about games with three doors.", name=name)
        )
    if min(seen[0], seen[3]) > max(1, SLIPS * max(seen[0], seen[3])) or seen[0] == seen[3] > 0:
        raise MontyboxError(
            told(
                "{name} has both a door 0 and a door 3. Number the doors 1, 2, 3 in every column.", name=name
            )
        )
    return 0 if seen[0] > seen[3] else 1


def _setting_columns(layout: Layout, head: list[Row]) -> list[int]:
    """Columns that may say that a row is from another game. Under "Game" there may just be numbering."""
    used = {column.index for column in layout.columns}
    return [
        index
        for index, header in enumerate(layout.headers)
        if index not in used
        and (
            _counts_doors(header)
            or cells.plain(header) in ("host", "rule", "game", "variant", MYSTERY_HEADER)
        )
        and len(set(Column("", index, header).sample(head))) < HEAD_ROWS / 2
    ]


def _as_mystery(name: str, blank: Play, layout: Layout, settings: list[int], row: Sequence[str]) -> Play:
    """Each number is one unknown host. The id only tells them apart, so it is never revealed."""
    for index, cell in zip(settings, row, strict=True):
        if cells.plain(layout.headers[index]) == MYSTERY_HEADER:
            if not re.fullmatch(r"[0-9]{1,4}", number := cells.plain(cell)) and number not in (
                "",
                MYSTERY_HEADER,
            ):
                raise MontyboxError(
                    told(
                        '{log}: "{cell}" under "{layout}" is not a number.',
                        log=name,
                        cell=cell[:40],
                        layout=layout.headers[index],
                    )
                )
            return blank._replace(rule=f"m{int(number) if number.isdecimal() else 0:04d}")
    return blank


def _counts_doors(header: str) -> bool:
    return words_of(header) - {"number", "num", "no", "n", "of", "total"} == {"doors"}


def _other_game(layout: Layout, settings: list[int], row: Sequence[str]) -> str:
    for index, cell in zip(settings, row, strict=True):
        header, value = layout.headers[index].strip(), cells.plain(cell)
        if value in _OTHER_RULES or (_counts_doors(header) and value.isdecimal() and value != "3"):
            return told(
                '"{cell}" under "{header}" is not the classic game with three doors',
                cell=cell.strip(),
                header=header,
            )
    return ""


def _check_one_layout(name: str, columns: Sequence[Column], rows: Sequence[Sequence[str]]) -> None:
    headers = [cells.plain(column.header) for column in columns]
    for row in rows:
        said = [cells.plain(cell) for cell in row[: len(columns)]]
        if sum(cell in headers and cell != own for cell, own in zip(said, headers, strict=True)) > 1:
            raise MontyboxError(
                told(
                    "{name} holds a second table with its columns in another order. Give it its own file.",
                    name=name,
                )
            )


def _check_both_sides(
    name: str,
    columns: Sequence[Column],
    rows: Sequence[Sequence[str]],
    outcomes: Sequence[Play | str],
    times: list[int],
) -> None:
    """If only the wins are marked, skipping the other rows would leave a game that is always won."""
    plays = [
        play
        for play, count in zip(outcomes, times, strict=True)
        if count and isinstance(play, Play) and play.chose
    ]
    played = [(place, column) for place, column in enumerate(columns) if column.role not in NAME_ROLES]
    for role, sides in ((CHOICE, {play.choice for play in plays}), (WON, {play.won for play in plays})):
        faults = Counter[str]()
        for row, fault, count in zip(rows, outcomes, times, strict=True):
            if isinstance(fault, Fault) and fault.lacks == role:
                faults[fault] += count * any(column.read(row[place]) is not None for place, column in played)
        if len(sides) == 1 and faults.total() > 1:
            side = SIDES[sides.pop()]
            raise MontyboxError(
                told(
                    "{name}: every row that can be read is a {side}, and in {faults} others {reason}. "
                    "To skip them would mislead. Write {wanted} in each.",
                    name=name,
                    side=side,
                    faults=faults.total(),
                    reason=faults.most_common(1)[0][0],
                    wanted=WANTED[role],
                )
            )


def _notes(
    layout: Layout, columns: Sequence[Column], rows: Sequence[Sequence[str]], first_number: int
) -> list[str]:
    """Everything that was taken on trust."""
    notes = [told("Doors 0, 1 and 2 are shown as 1, 2 and 3.")] if first_number == 0 else []
    meanings = {
        OTHER: told("the door left closed"),
        SWITCHING: told("the result of a choice that every row scores"),
    }
    for column in columns:
        if column.inferred:
            meaning = meanings.get(column.role, told("the {role} column", role=column.role))
            notes.append(
                told('Going by its cells, "{header}" is {meaning}.', header=column.header, meaning=meaning)
            )
    if SWITCHING in layout.roles:
        notes.append(told("Each row scores both choices, and counts as one round."))
    elif not layout.has_choice:
        notes.append(told("No choices were recorded, so these rounds can only be checked for rigging."))
    checked = {FINAL, WON, SWITCHING} & {column.role for column in columns}
    for place, column in enumerate(columns):
        if column.role == PICK and not (checked or column.insisted or says_first(column.header)):
            notes.append(
                told('"{header}" is taken as the first pick, before any switch.', header=column.header)
            )
        yeses = [row[place].strip() for row in rows if cells.TICKS.get(cells.word(row[place]))]
        if column.role in (CHOICE, WON) and yeses and (value := column.read(yeses[0])) is not None:
            means = MEANS[value]
            notes.append(
                told(
                    '"{cell}" under "{header}" means {means}.',
                    cell=yeses[0],
                    header=column.header,
                    means=means,
                )
            )
    return notes
