"""A table as it stood at one time, in the terms in which it is compared with others."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from montybox.archive.kept_tables import KeptTable
from montybox.archive.labels import folded
from montybox.archive.rounds import StoredRound
from montybox.played.coded import Ints, run_starts, split_into_runs
from montybox.played.play import UNRECORDED, Play
from montybox.played.rounds import Rounds
from montybox.played.stored import as_stored

SAME_RESULT = 5 / 9  # Two players who choose alike both win, or both lose: 2/3 * 2/3 + 1/3 * 1/3.
SAME_CAR = 1 / 3
# A table is long if its outcome changes so often. Totals are long runs of equal rounds, so size is no guide.
CHANGES_IF_LONG = 13
FEWEST_TO_GROW_FROM = 5  # rounds
_NAME = re.compile(
    r"""
    (copy\ of\ )?
    (?P<stem>.*?)
    (\ ?\((?P<download>\d{1,3})\) | [ -]+copy(\ \d)?)?    # " (1)", or " - Copy"
    (\.\w{2,4})?                                          # the extension
    (,\ sheet\ "(?P<tab>.*)")?
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True, eq=False)
class Edition:
    """A table may be offered many times, as it grows or is corrected. Each time is an edition."""

    table: KeptTable
    rounds: Rounds  # in the order of its rows
    among: int = 1  # how many tables it came with: the more there are, the more will be alike by chance

    @cached_property
    def _name_parts(self) -> dict[str, str]:
        parts = _NAME.fullmatch(self.table.name)
        return parts.groupdict(default="") if parts else {}

    @property
    def stem(self) -> str:
        """It is "7B" for "7B.csv", and also for "7B (1).csv", "7B - Copy.csv" and "Copy of 7B.xlsx"."""
        return self._name_parts["stem"]

    @property
    def tab(self) -> str:
        return self._name_parts["tab"]

    @property
    def typed_name(self) -> str:
        """As a user types it: "7B.csv", or "year.xlsx/7B"."""
        file = self.table.name.removesuffix(f', sheet "{self.tab}"')
        return f"{file}/{self.tab}" if self.tab else file

    @property
    def download(self) -> int:
        """The number that a browser added to its name, or 0."""
        return int(self._name_parts["download"] or 0)

    @property
    def log(self) -> str:
        """What its rounds have for a log: the table's name, in English, as it was read."""
        return self.rounds.log_ids.at(0).log

    @property
    def lesson(self) -> str:
        """The tables that one import has kept share it."""
        return self.rounds.log_ids.at(0).lesson

    def is_named_like(self, other: "Edition") -> bool:
        """A name without a tab matches every tab, since a tab saved as CSV keeps only its workbook's name."""
        return self.stem == other.stem and (self.tab == other.tab or not self.tab or not other.tab)

    @cached_property
    def rows(self) -> list[StoredRound]:
        return list(chain.from_iterable(as_stored(self.rounds)))

    @cached_property
    def classes(self) -> set[str]:
        return {folded(play.label) for play in self.rounds.plays if is_a_class(play.label, self.log)}

    @cached_property
    def plays(self) -> Ints:
        """A number for each round, which is the same for the same play in any class."""
        return self.rounds.each(lambda play: hash(play._replace(label="")), np.int64)

    @cached_property
    def outcomes(self) -> Ints:
        """A number for each round's choice and result. It ignores the doors, which may be added later."""
        return self.rounds.each(lambda play: hash(_outcome(play)), np.int64)

    @cached_property
    def play_counts(self) -> frozenset[tuple[int, int]]:
        """How often it has each play. Sorting the table leaves this alone."""
        return frozenset(Counter(self.plays.tolist()).items())

    @cached_property
    def rows_of_totals(self) -> list[bytes]:
        """The plays that each row stands for, if it is a table of totals."""
        if not self.rounds.has_totals:
            return []
        return [row.tobytes() for row in split_into_runs(self.plays, by=self.rounds.numbers["number"])]

    @cached_property
    def is_long(self) -> bool:
        return int(run_starts(self.outcomes).sum()) >= CHANGES_IF_LONG

    @cached_property
    def as_bytes(self) -> bytes:
        """Its plays, in a form that Python can search quickly."""
        return self.plays.tobytes()

    @cached_property
    def opening(self) -> bytes:
        """Enough of its first plays to search another table for, if it is long."""
        first_changes = np.flatnonzero(run_starts(self.outcomes))[:CHANGES_IF_LONG]
        return self.plays[: first_changes[-1] + 1].tobytes()

    @property
    def clues(self) -> list[object]:
        """Keys to look it up by. Another edition shares at least one, since a correction changes one end."""
        start = self.outcomes[:FEWEST_TO_GROW_FROM].tobytes()
        end = self.outcomes[-FEWEST_TO_GROW_FROM:].tobytes()
        return [self.stem, self.play_counts, ("start", start), ("end", end)]

    def chance_of_a_twin(self, rounds: int) -> float:
        """The chance that a table of other plays would have the same first `rounds` rounds."""
        chance_of_each = SAME_CAR if self.has_the_car else SAME_RESULT
        changes = int(run_starts(self.plays[:rounds]).sum())
        return chance_of_each**changes

    @cached_property
    def has_the_car(self) -> bool:
        """Whether it records where the car was."""
        return all(play.car for play in self.rounds.plays)

    def begins_with(self, other: "Edition") -> bool:
        """Whether its first rounds are all of the other's."""
        return np.array_equal(self.plays[: len(other.plays)], other.plays)

    def has_the_plays_of(self, other: "Edition") -> bool:
        return np.array_equal(self.plays, other.plays)


def is_a_class(label: str, file: str) -> bool:
    """Rounds with no class are labelled with the name of their file, and that is not a class."""
    return label != file and not file.startswith(f'{label}, sheet "')


def _outcome(play: Play) -> tuple[object, ...]:
    if play.choice == UNRECORDED:
        return play.car, play.pick, play.opened
    return play.choice, play.won


def editions_in(rounds: Rounds, known: Sequence[KeptTable], among: int = 1) -> Iterator[Edition]:
    """An edition for each table that these rounds are from.

    `among` is the number of files or tabs that were read together, if `rounds` is only one of them.
    """
    records = {table.id: table for table in known}
    from_tables = rounds.take(np.flatnonzero(rounds.log_ids.where(lambda ids: ids.is_table)))
    _, table_codes = from_tables.log_ids.coded(lambda ids: ids.box)
    tables = from_tables.split(table_codes)
    for of_one_table in tables:
        ids = of_one_table.log_ids.at(0)
        yield Edition(
            table=records.get(ids.box, KeptTable(id=ids.box, name=ids.log)),
            rounds=of_one_table.take(np.argsort(of_one_table.numbers["seq"], kind="stable")),
            among=max(among, len(tables)),
        )


def in_order_of_keeping(editions: Iterable[Edition], records: Sequence[KeptTable]) -> list[Edition]:
    """The latest last."""
    places = {table.id: place for place, table in enumerate(records)}
    return sorted(editions, key=lambda edition: places.get(edition.table.id, 0))
