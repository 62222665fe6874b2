"""What is remembered of each table, whether or not it could be read."""

import hashlib
from dataclasses import dataclass, field

from montybox.errors import MontyboxError
from montybox.played.ranges import as_typed
from montybox.readers.errors import Unclear
from montybox.readers.grid import Row
from montybox.readers.tables.columns.one_row import read_sample
from montybox.readers.tables.columns.proposal import Proposal
from montybox.readers.tables.columns.row_reading import NoRound
from montybox.readers.tables.hints import TableHints
from montybox.readers.tables.info import TableInfo


@dataclass
class SeenTable:
    info: TableInfo
    proposal: Proposal
    hints: TableHints
    problem: MontyboxError | None = None
    contradictions: list[int] = field(default_factory=list)  # the numbers of rows that contradict themselves

    @property
    def form(self) -> str:
        """An id that tables with the same headers share, so that a class's sheets are asked about once.

        Archives store it, so it must not change.
        """
        headers = self.proposal.layout.sample.headers
        known_by = headers if any(headers) else self.info.key
        return hashlib.sha256(repr(known_by).encode()).hexdigest()[:16]

    @property
    def skip(self) -> str:
        """The rows that the user has left out, and those that the best guess would, as --skip takes them."""
        guessed = self.problem.skip if isinstance(self.problem, Unclear) else []
        return as_typed([*self.hints.skip, *guessed])

    def played_rows(self) -> list[Row]:
        """Of its sample. The unused rows of a form are left out, being the same on every pupil's sheet."""
        layout = self.proposal.layout
        rows = zip(layout.sample.rows, read_sample(layout), strict=True)
        return [row for row, reading in rows if not isinstance(reading, NoRound)]
