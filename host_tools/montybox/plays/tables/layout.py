"""Find a sheet's header row and give its columns their roles, or say why that cannot be done."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from montybox.errors import InputError, MontyboxError
from montybox.plays.grid import MAX_COLUMNS, Row
from montybox.plays.tables import cells
from montybox.plays.tables.headers import (
    CAR,
    CHOICE,
    DOOR_ROLES,
    FINAL,
    NAME_ROLES,
    PICK,
    PLAYER,
    ROLES,
    WON,
    known_words,
    possible_roles,
)
from montybox_fw.core import rules

HEADER_ROWS = 50
NO_HEADER = -1
SHOWN_HEADERS = 30
# Of a column's cells, how many must make sense in a role; and of two columns in one role, how many agree.
FITTING, AGREEING = 0.5, 0.8


class NoPlays(MontyboxError):
    """The sheet may well be about something else."""


class NoSuchColumn(NoPlays, InputError):
    """A --column flag names a header that the sheet lacks."""


@dataclass(frozen=True)
class Column:
    role: str
    index: int
    header: str
    words: Mapping[str, str | bool] = field(default_factory=dict)
    insisted: bool = False  # named with --column

    @classmethod
    def of(cls, role: str, index: int, headers: Row, insisted: bool = False) -> "Column":
        header = " ".join(headers[index].split()) if index < len(headers) else ""
        words = known_words(role, header, insisted) if role in (CHOICE, WON) else {}
        return cls(role, index, header or f"#{index + 1}", words, insisted)

    def read(self, cell: str, first_number: int = 1) -> int | str | None:
        if self.role in DOOR_ROLES:
            return cells.door(cell, first_number)
        return cell.strip() if self.role in NAME_ROLES else cells.meaning(cell, self.words)

    def sample(self, rows: Sequence[Row]) -> list[str]:
        return [row[self.index] if self.index < len(row) else "" for row in rows]


@dataclass(frozen=True)
class Layout:
    """A role may have several columns, which must then agree."""

    header_row: int
    headers: Row
    columns: list[Column]

    @property
    def roles(self) -> set[str]:
        return {column.role for column in self.columns}

    def missing(self) -> list[str]:
        roles = self.roles
        has_choice = CHOICE in roles or {PICK, FINAL} <= roles
        has_outcome = WON in roles or (CAR in roles and bool({PICK, FINAL} & roles))
        return ["whether the player switched"] * (not has_choice) + ["who won"] * (not has_outcome)


def find_layout(name: str, head: list[Row], wanted: Mapping[str, str]) -> Layout:
    """`wanted` holds the user's --column flags: a header, or a position such as #3, for some roles."""
    filled = [index for index, row in enumerate(head[:HEADER_ROWS]) if any(map(str.strip, row))]
    if not filled:
        raise NoPlays(
            f"{name} is empty." if len(head) <= HEADER_ROWS else f"{name} starts with too many empty rows."
        )
    layouts = [layout for index in (NO_HEADER, *filled) if (layout := _layout(head, index, wanted))]
    best = max(layouts, key=lambda layout: (not layout.missing(), len(layout.roles)), default=None)
    widest = max(filled, key=lambda index: sum(map(bool, head[index])) - _numbers_in(head[index]) / 2)
    headers = best.headers if best and best.header_row != NO_HEADER else head[widest]
    if best is None:
        absent = [header for header in wanted.values() if not _find(header, headers)] or wanted.values()
        raise NoSuchColumn(f"{name} has no column {_quoted(list(absent))}. {_listed(headers)}")
    if len(filled) == 1 and best.missing():
        raise NoPlays(f"{name} has no rows under its headers.")
    if missing := best.missing():
        raise NoPlays(
            f"{name}: cannot tell which columns say {' and '.join(missing)}. {_listed(headers)} "
            f'Each row must be one round, such as "Ada, switch, win", not a rate or a total. {_flags(best)}'
        )
    if not wanted and any(not each.missing() and each.header_row < best.header_row - 1 for each in layouts):
        raise MontyboxError(f"{name} holds two tables with different columns. Give each its own file.")
    _check_rivals(name, best, head[best.header_row + 1 :])
    return best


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
    columns.sort(key=lambda column: ROLES.index(column.role))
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
    """Over yes and no, "Switch" and "Win" are headers. Over stay and lose, they are just another round."""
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
    filled = [cell for cell in column.sample(rows) if not cells.is_blank(cell)]
    if not filled:
        return 0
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
            raise MontyboxError(
                f'{name}: "{one.header}" and "{other.header}" could both be the {one.role} column, and '
                f"they differ. {_listed(layout.headers)} Choose one with --column "
                f'"{one.role}=#{one.index + 1}" or --column "{one.role}=#{other.index + 1}". '
                "Tables side by side need a sheet each."
            )


def _numbers_in(row: Row) -> int:
    return sum(cells.door_number(cell) is not None for cell in row[:MAX_COLUMNS])


def _quoted(headers: Sequence[str]) -> str:
    return ", ".join(f'"{header.strip()[:60]}"' for header in headers[:SHOWN_HEADERS])


def _listed(headers: Row) -> str:
    named = [header for header in headers if header.strip()]
    return f"Its headers are {_quoted(named)}{', ...' * (len(named) > SHOWN_HEADERS)}."


def _flags(layout: Layout) -> str:
    found = ", ".join(f'{column.role} = "{column.header}"' for column in layout.columns)
    return (f"Recognised so far: {found}. " if found else "") + (
        "Name the columns with --column choice=HEADER --column won=HEADER, or with --column car=HEADER "
        "--column pick=HEADER --column opened=HEADER --column final=HEADER."
    )
