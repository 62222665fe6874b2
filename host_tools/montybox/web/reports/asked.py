"""What a request to the reports' page asks for. Its fields are named as the commands' flags are."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from montybox.actions.reading import make_filters, make_table_reader
from montybox.languages.numbers import in_plain_digits
from montybox.played.filters import Filters
from montybox.played.origins import Reading
from montybox.readers.load import load
from montybox.readers.tables.reader import TableReader
from montybox.web.server.query import Query


@dataclass(frozen=True)
class Asked:
    db: Path
    query: Query
    dropped: Sequence[Path] = ()  # If there are any, these files are read instead of the archive.

    def text(self, field: str) -> str:
        """Its last value, or "" if it has none."""
        return self.query.get(field, [""])[-1]

    def filled_in(self, field: str) -> list[str]:
        """Its values, less the empty ones."""
        return [value for value in self.query.get(field, []) if value]

    @property
    def ticked_labels(self) -> list[str]:
        """An empty one stands for the rounds with no label."""
        return self.query.get("label", [])

    @property
    def reveal(self) -> bool:
        return "reveal" in self.query

    def filters(self) -> Filters:
        return make_filters(
            label=self.ticked_labels,
            since=self.text("since") or None,
            until=self.text("until") or None,
            rounds=[in_plain_digits(typed) for typed in self.filled_in("rounds")],
        )

    def table_reader(self) -> TableReader:
        return make_table_reader(
            column=self.filled_in("column"),
            value=self.filled_in("value"),
            all=self.filled_in("all"),
            skip=self.filled_in("skip"),
            dates=self.text("dates") or None,
            leave_out=self.filled_in("leave_out"),
            count=self.filled_in("count"),
            label=self.text("class").strip(),
            kept_in=self.db if self.dropped else None,
        )

    def read(self, tables: TableReader | None = None, to_keep: bool = False) -> Reading:
        """Give `tables` to look afterwards at what that reader saw."""
        return load(
            self.dropped or [self.db],
            self.filters(),
            tables=tables or self.table_reader(),
            as_folder=True,
            reveal=self.reveal,
            to_keep=to_keep,
        )
