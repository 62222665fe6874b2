"""A table's columns, once each has a role."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from montybox.errors import InputError, MontyboxError
from montybox.plays.readers.grid import Row
from montybox.plays.readers.tables import cells
from montybox.plays.readers.tables.headers import (
    CAR,
    CHOICE,
    DOOR_ROLES,
    FINAL,
    NAME_ROLES,
    OPENED,
    OTHER,
    PICK,
    SWITCHING,
    WON,
    known_words,
)
from montybox.words import told

NO_HEADER = -1
SHOWN_HEADERS = 30


class NoPlays(MontyboxError):
    """The sheet may well be about something else."""


class NoSuchColumn(NoPlays, InputError):
    """The user has named a header that the sheet lacks."""


@dataclass(frozen=True)
class Column:
    role: str
    index: int
    header: str
    words: Mapping[str, str | bool] = field(default_factory=dict)
    insisted: bool = False  # named by the user
    inferred: bool = False  # settled by its cells, where its header could not

    @classmethod
    def of(cls, role: str, index: int, headers: Row, insisted: bool = False) -> "Column":
        header = " ".join(headers[index].split()) if index < len(headers) else ""
        words = known_words(role, header, insisted) if role in (CHOICE, WON, SWITCHING) else {}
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

    @property
    def playing(self) -> list[Column]:
        return [column for column in self.columns if column.role not in NAME_ROLES]

    @property
    def has_choice(self) -> bool:
        return bool({CHOICE, SWITCHING} & self.roles) or {PICK, FINAL} <= self.roles

    @property
    def has_outcome(self) -> bool:
        return bool({WON, SWITCHING} & self.roles) or (CAR in self.roles and bool({PICK, FINAL} & self.roles))

    @property
    def can_be_audited(self) -> bool:
        return {CAR, PICK} <= self.roles and bool({OPENED, OTHER} & self.roles)

    @property
    def is_enough(self) -> bool:
        return (self.has_choice and self.has_outcome) or self.can_be_audited


def quoted(headers: Sequence[str]) -> str:
    return ", ".join(f'"{header.strip()[:60]}"' for header in headers[:SHOWN_HEADERS])


def list_headers(headers: Row) -> str:
    named = [header for header in headers if header.strip()]
    return told("Its headers are {headers}.", headers=quoted(named) + ", ..." * (len(named) > SHOWN_HEADERS))
