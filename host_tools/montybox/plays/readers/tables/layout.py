"""Find a sheet's header row and give its columns their roles, or say why that cannot be done."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from montybox.errors import MontyboxError
from montybox.plays.readers.grid import MAX_COLUMNS, Row
from montybox.plays.readers.tables import cells
from montybox.plays.readers.tables.columns import (
    NO_HEADER,
    Column,
    Layout,
    NoPlays,
    NoSuchColumn,
    list_headers,
    quoted,
)
from montybox.plays.readers.tables.dates import is_date
from montybox.plays.readers.tables.headers import (
    CAR,
    CHOICE,
    DATE,
    DOOR_ROLES,
    FINAL,
    NAME_ROLES,
    PICK,
    PLAYER,
    ROLES,
    SWITCHING,
    WON,
    is_no_record,
    possible_roles,
)
from montybox.plays.readers.tables.trials import settle_by_trial
from montybox.words import later, listed, together, told
from montybox_fw.games import rules

HEADER_ROWS = 50
# Of a column's cells, how many must make sense in a role; and of two columns in one role, how many agree.
FITTING, AGREEING = 0.5, 0.8
NAME_THEM = (
    "Name the columns with --column choice=HEADER --column won=HEADER, or with --column car=HEADER --column "
    "pick=HEADER --column opened=HEADER --column final=HEADER. Name words of your own with --value "
    "switch=WORD."
)


def find_layout(name: str, head: list[Row], wanted: Mapping[str, str]) -> Layout:
    """`wanted` has the user's own choices: for a role, a header or a position such as #3."""
    filled = [index for index, row in enumerate(head[:HEADER_ROWS]) if any(map(str.strip, row))]
    if not filled:
        raise NoPlays(
            told("{name} is empty.", name=name)
            if len(head) <= HEADER_ROWS
            else told("{name} starts with too many empty rows.", name=name)
        )
    layouts = [layout for index in (NO_HEADER, *filled) if (layout := _layout(head, index, wanted))]
    best = max(layouts, key=lambda layout: (layout.is_enough, len(layout.roles)), default=None)
    widest = max(filled, key=lambda index: sum(map(bool, head[index])) - _numbers_in(head[index]) / 2)
    if best is None:
        absent = [header for header in wanted.values() if not _find(header, head[widest])] or wanted.values()
        raise NoSuchColumn(
            told(
                "{name} has no column {names}. {headers}",
                name=name,
                names=quoted(list(absent)),
                headers=list_headers(head[widest]),
            )
        )
    if not best.is_enough and not wanted and len(best.roles) < 2:
        best = _by_words(_layout(head, _above_the_words(head, filled), {}) or best, head)
    elif not best.is_enough:
        best = _by_words(best, head)
    best = settle_by_trial(name, best, head[best.header_row + 1 :])
    if len(filled) == 1 and not best.is_enough:
        raise NoPlays(told("{name} has no rows under its headers.", name=name))
    if not best.is_enough:
        missing = [told("whether the player switched")] * (not best.has_choice) + [told("who won")] * (
            not best.has_outcome
        )
        found = ", ".join(f'{column.role} = "{column.header}"' for column in best.columns)
        headers = best.headers if best.columns and best.header_row != NO_HEADER else head[widest]
        raise NoPlays(
            together(
                told(
                    "{name}: cannot tell which columns say {missing}. {headers} A row must be one "
                    "round, such as "
                    '"Ada, switch, win", or wins and games played, not a rate.',
                    name=name,
                    missing=later(listed, missing),
                    headers=list_headers(headers),
                ),
                told("Recognised so far: {found}.", found=found) if found else "",
            ),
            NAME_THEM,
        )
    if not wanted and any(each.is_enough and each.header_row < best.header_row - 1 for each in layouts):
        raise MontyboxError(
            told("{name} holds two tables with different columns. Give each its own file.", name=name)
        )
    _check_rivals(name, best, head[best.header_row + 1 :])
    return best


def _above_the_words(head: list[Row], filled: list[int]) -> int:
    """The row above the first that holds a choice and an outcome, for headers that are unknown or absent."""
    for index in filled:
        meanings = [
            {cells.meaning(cell[:200], words) for cell in head[index]} - {None}
            for words in (cells.CHOICE_WORDS, cells.OUTCOME_WORDS)
        ]
        if all(meanings):
            return index - 1 if index - 1 in filled or not index else NO_HEADER
    return max(filled, key=lambda index: sum(map(bool, head[index])) - _numbers_in(head[index]) / 2)


def _by_words(layout: Layout, head: list[Row]) -> Layout:
    """Under any header, a column of "stay" and "switch", or of "win" and "lose", speaks for itself."""
    rows, taken = head[layout.header_row + 1 :], {column.index for column in layout.columns}
    found = []
    for role, words in ((CHOICE, cells.CHOICE_WORDS), (WON, cells.OUTCOME_WORDS)):
        for index in (
            set(range(min(MAX_COLUMNS, max(map(len, rows), default=0)))) - taken
            if role not in layout.roles
            else ()
        ):
            column = replace(Column.of(role, index, layout.headers), words=words, inferred=True)
            if (
                not (is_no_record(column.header) or possible_roles(column.header) == [SWITCHING])
                and _fit(column, rows) >= AGREEING
            ):
                found.append(column)
    return replace(layout, columns=_in_order([*layout.columns, *found]))


def _in_order(columns: list[Column]) -> list[Column]:
    return sorted(columns, key=lambda column: (ROLES.index(column.role), column.index))


def _layout(head: list[Row], header_row: int, wanted: Mapping[str, str]) -> Layout | None:
    headers = head[header_row][:MAX_COLUMNS] if header_row != NO_HEADER else []
    places = {role: _find(header, headers) for role, header in wanted.items()}
    if not all(places.values()):
        return None
    columns = [Column.of(role, index, headers, True) for role, found in places.items() for index in found]
    taken = {column.index for column in columns}
    rows = head[header_row + 1 :]
    for index, header in enumerate(headers):
        rivals = [
            _with_crosses(Column.of(role, index, headers), rows)
            for role in possible_roles(header[:200])
            if index not in taken
        ]
        fits = [(_fit(column, rows), column) for column in rivals]
        fit, column = max(fits, key=lambda pair: pair[0], default=(0.0, None))
        if column and fit >= FITTING and column.role not in wanted:
            columns.append(column)
    if not wanted and columns and all(_heads_its_like(column, rows) for column in columns):
        columns = []
    columns = [_as_player(column, columns, headers) or column for column in columns]
    # Where the players' own choices are there, what the other choice would have won is only an aside.
    if (own := Layout(header_row, headers, [each for each in columns if each.role != SWITCHING])).has_choice:
        columns = (
            own.columns
            if own.has_outcome
            else [each for each in columns if each.role != SWITCHING or each.insisted]
        )
    columns = _in_order(columns)
    # "Class" and "Group" need not agree, so the first is enough.
    firsts = {column.role: column for column in reversed(columns)}
    return Layout(
        header_row, headers, [c for c in columns if c.role not in NAME_ROLES or c is firsts[c.role]]
    )


def _with_crosses(column: Column, rows: Sequence[Row]) -> Column:
    """Where x is a column's only mark, it is a tick."""
    if "yes" in column.words and {cells.plain(cell) for cell in column.sample(rows)} - {""} == {"x"}:
        return replace(column, words={**column.words, "x": column.words["yes"]})
    return column


def _as_player(column: Column, columns: Sequence[Column], headers: Row) -> Column | None:
    """Three numbered players look like picks. They are picks only where other doors need one."""
    others = {other.role for other in columns if other is not column}
    if column.role == PICK and not column.insisted and PLAYER in possible_roles(column.header):
        needed = PICK not in others and others & {CAR, FINAL}
        return None if needed else Column.of(PLAYER, column.index, headers)
    return None


def _heads_its_like(column: Column, rows: Sequence[Row]) -> bool:
    """Whether a supposed header is only the first of the column's values, in a table that has no headers.

    "Switch" is a header if the cells below it say yes and no. If they say stay and switch, it is a round.
    """
    filled = [cell for cell in column.sample(rows) if not cells.is_blank(cell)]
    in_words = sum(cells.word(cell) not in cells.TICKS for cell in filled) > len(filled) / 2
    return column.role in (CHOICE, WON) and column.read(column.header) is not None and in_words


def _find(wanted: str, headers: Row) -> list[int]:
    exact = [index for index, header in enumerate(headers) if header.strip() == wanted]
    if not exact and (position := re.fullmatch(r"#([1-9]\d?)", wanted)):
        return [int(position[1]) - 1]
    return exact or [
        i for i, header in enumerate(headers) if cells.plain(header) == cells.plain(wanted) != ""
    ]


def _fit(column: Column, rows: Sequence[Row]) -> float:
    """The share of the column's cells that make sense in its role. "Player" may hold picks or names."""
    is_name = column.role in NAME_ROLES  # A team may be called "None", or be a single emoji.
    filled = [cell for cell in column.sample(rows) if (cell.strip() if is_name else not cells.is_blank(cell))]
    if not filled:
        return 0
    if column.role == DATE:
        return sum(map(is_date, filled)) / len(filled)
    if column.role in NAME_ROLES:
        return FITTING if len(set(filled)) <= len(rules.DOORS) else AGREEING
    values = [column.read(cell) for cell in filled]
    if column.role in DOOR_ROLES:
        # Higher doors count for something, so that a game with more of them is refused as one.
        return sum(1 if value in (0, 1, 2, 3) else FITTING * (value is not None) for value in values) / len(
            values
        )
    return sum(value is not None for value in values) / len(values)


def _check_rivals(name: str, layout: Layout, rows: Sequence[Row]) -> None:
    for one, other in zip(layout.columns, layout.columns[1:], strict=False):
        if one.role != other.role:
            continue
        pairs = zip(map(one.read, one.sample(rows)), map(other.read, other.sample(rows)), strict=True)
        same = [left == right for left, right in pairs if left is not None and right is not None]
        # Of ticks under "Won" and "Lost", a row has one or the other.
        opposites = {one.words.get("yes"), other.words.get("yes")}
        if sum(same) < AGREEING * len(same) or not (same or len(opposites - {None}) == 2):
            raise (NoPlays if one.role == SWITCHING else MontyboxError)(
                told(
                    '{name}: "{header}" and "{other}" could both be the {role} column, and they differ. '
                    "{headers} Tables side by side need a sheet each.",
                    name=name,
                    header=one.header,
                    other=other.header,
                    role=one.role,
                    headers=list_headers(layout.headers),
                ),
                f'Choose one with --column "{one.role}=#{one.index + 1}" or --column '
                f'"{one.role}=#{other.index + 1}".',
            )


def _numbers_in(row: Row) -> int:
    return sum(cells.door_number(cell) is not None for cell in row[:MAX_COLUMNS])
