"""What came of reading files: the rounds, and an account of everything that was left out."""

from collections import Counter
from dataclasses import dataclass, field

from montybox.archive.records import Records
from montybox.errors import Notice
from montybox.languages.messages import Text
from montybox.played.filters import Filters
from montybox.played.polls import Poll
from montybox.played.rounds import Rounds

ARCHIVE, LOG, EXPORT, TABLE, SIMULATION = "archive", "log", "export", "table", "simulation"


@dataclass(frozen=True)
class Skipped:
    """The rows of a file that were left out for one reason."""

    reason: Text
    count: int
    rows: list[int]  # the first thousand, numbered as a spreadsheet shows them


@dataclass(frozen=True)
class Origin:
    """What a report says of one file, or one sheet of a workbook."""

    name: Text  # A sheet's is a Message. `in_english(name)` is the `log` of a table's rounds.
    kind: str  # ARCHIVE, LOG, EXPORT, TABLE or SIMULATION
    rounds: int
    columns: dict[str, str] = field(default_factory=dict)  # role: header
    notes: list[Text] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    players: frozenset[str] = frozenset()  # the names in a table, which are never shown or stored


@dataclass
class FileContents:
    """What one file or sheet held. Only an archive has rounds that were `removed`."""

    rounds: Rounds
    origin: Origin
    warnings: list[Notice] = field(default_factory=list)
    records: Records = field(default_factory=Records)
    removed: Rounds = field(default_factory=Rounds.empty)


@dataclass(frozen=True)
class Reading:
    """What all of the files held together. A report, an export and an import each start from this."""

    rounds: Rounds  # those that passed the filters, each once, in the order of play
    origins: list[Origin]
    repeats: int = 0  # further copies of rounds that were in several files
    filters: Filters = field(default_factory=Filters)
    warnings: list[Notice] = field(default_factory=list)
    reveal: bool = False  # whether the user has asked who the mystery hosts were
    records: Records = field(default_factory=Records)
    polls: list[Poll] = field(default_factory=list)
    removed: Rounds = field(default_factory=Rounds.empty)
    unfiltered: Rounds = field(default_factory=Rounds.empty)
    voters: set[str] = field(default_factory=set)  # classes that have voted, whether or not they have played

    def classes(self) -> Counter[str]:
        """How many rounds each class has, whatever the filters."""
        return self.unfiltered.classes(also=sorted(self.voters))
