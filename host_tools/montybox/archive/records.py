"""All that an archive holds besides its rounds, as a report reads it and an import carries it over."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from montybox.archive.database import Archive
from montybox.archive.envelopes import SEALED, SealedRound
from montybox.archive.kept_tables import KEPT_TABLES, NOT_SUMMARIES, KeptTable, NotASummary
from montybox.archive.lessons import LESSONS, MYSTERIES, VOTES, Lesson, Mystery, Vote
from montybox.archive.pulls import BOX_NAMES, PULLS, BoxName, Pull
from montybox.archive.sql_table import SqlTable

# The table for each field of Records.
_TABLES: dict[str, SqlTable[Any]] = {
    "lessons": LESSONS,
    "votes": VOTES,
    "mysteries": MYSTERIES,
    "sealed": SEALED,
    "pulls": PULLS,
    "boxes": BOX_NAMES,
    "tables": KEPT_TABLES,
    "not_summaries": NOT_SUMMARIES,
}


@dataclass
class Records:
    lessons: list[Lesson] = field(default_factory=list)
    votes: list[Vote] = field(default_factory=list)
    mysteries: list[Mystery] = field(default_factory=list)
    sealed: list[SealedRound] = field(default_factory=list)
    pulls: list[Pull] = field(default_factory=list)
    boxes: list[BoxName] = field(default_factory=list)
    tables: list[KeptTable] = field(default_factory=list)
    not_summaries: list[NotASummary] = field(default_factory=list)

    @classmethod
    def read(cls, archive: Archive) -> "Records":
        records = cls()
        for name, table in _TABLES.items():
            with suppress(sqlite3.DatabaseError):  # The rounds matter more than what is known about them.
                setattr(records, name, table.select(archive))
        return records

    @classmethod
    def joined(cls, parts: Sequence["Records"]) -> "Records":
        records = cls()
        for name in _TABLES:
            setattr(records, name, [row for part in parts for row in getattr(part, name)])
        return records

    @property
    def box_names(self) -> dict[str, str]:
        return {box.id: box.name for box in self.boxes if box.name}

    def add_to(self, archive: Archive, imported: int) -> None:
        for name, table in _TABLES.items():
            for record in getattr(self, name):
                table.add(archive, record, imported)
