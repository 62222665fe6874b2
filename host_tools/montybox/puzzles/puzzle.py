"""What a puzzle declares, from which its command and its form are made. Importing this is quick."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple, TypeAlias

from montybox.languages.messages import Text, lazy_gettext
from montybox.puzzles.results import PuzzleResult
from montybox.puzzles.scene import ByHand

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from montybox.puzzles.box_game import OnBox
    from montybox.views.blocks import Block

# As text, what an argument that is on or off may be.
ON, OFF = ("1", "on", "yes", "true"), ("0", "off", "no", "false")


RowProgress: TypeAlias = Callable[[int, int], object]
"""Is told the rows that have been written, and how many there are in all."""


class ArgumentKind(StrEnum):
    VALUE = "value"  # --bias 3/4
    COUNT = "count"  # --doors 5
    INTEGER = "integer"  # --min -5
    CHOICE = "choice"  # --host lazy
    ON_OR_OFF = "on-or-off"  # --progressive
    REPEATED = "repeated"  # --plan stick --plan switch
    SWEEP = "sweep"  # --sweep doors=3..10
    WORDS = "words"  # GG GS SS, with no flag


class Choice(NamedTuple):
    """A word that an argument takes, as a form shows it."""

    value: str
    title: Text
    rule: Text = ""
    needs: str = ""  # other fields to fill in, as a query, without which it shows little
    short_name: Text = ""  # what a reader may also type for it


@dataclass(frozen=True)
class Argument:
    """One keyword of the puzzle's function. fields.js explains the queries `only_with` and `not_with`."""

    name: str
    label: Text
    help: Text
    in_terminal: str = ""  # what --help adds to that
    metavar: str = "N"  # stands for its value in --help
    example: str = ""  # shows in an empty field
    kind: ArgumentKind = ArgumentKind.VALUE
    required: bool = False
    choices: tuple[Choice, ...] = ()  # A CHOICE lists them, the usual one first. Others take them as typed.
    picker: str = ""  # a further aid to filling it in: "mix" or "coins"
    only_with: str = ""
    not_with: str = ""
    values_to_try: str = ""  # If a sweep can vary it, a form takes these where none are typed.
    varying_needs: str = ""  # as a Choice's `needs`


@dataclass(frozen=True)
class PictureOutput:
    """A picture that the page shows, and that the command saves with the flag `name`."""

    name: str
    help: str
    draw: Callable[[Any], "Figure"]  # is given the puzzle's result


@dataclass(frozen=True)
class TableOutput:
    """A CSV file that the command saves with the flag `name`."""

    name: str
    help: str
    rows: Callable[[Any], Iterable[Sequence[object]]]  # is given the puzzle's result


@dataclass(frozen=True)
class LargeOutput:
    """A CSV file that may be too large to hold in memory, and that the command saves with the flag `name`."""

    name: str
    help: str
    check: Callable[[Mapping[str, Any]], None]  # is given the arguments before the run, and may refuse them
    write: Callable[[Any, BinaryIO, RowProgress], None]  # is given the puzzle's result


Output: TypeAlias = PictureOutput | TableOutput | LargeOutput


@dataclass(frozen=True)
class Puzzle(ABC):
    """Every command loads every puzzle. So a method imports the rest of its folder only when it is called."""

    name: str  # in its page's address
    command: str  # also the name of its function in the Python API
    title: Text
    about: str  # the start of its --help
    epilog: str  # the end of its --help
    arguments: tuple[Argument, ...]
    outputs: tuple[Output, ...]
    pitch: Text = ""  # what the page says of it
    main_arguments: int = 4  # A form folds the rest away.
    examples: tuple[tuple[Text, str], ...] = ()  # questions to click on, each with its query

    @abstractmethod
    def solve(self, **arguments: Any) -> PuzzleResult:
        """Check the arguments, work out the exact answer, and simulate it."""

    def in_python(self, arguments: Mapping[str, Any], seed: int) -> tuple[str, dict[str, Any]]:
        """The function of the Python API that repeats what `solve` gave, and its arguments."""
        return self.command, {**arguments, "seed": seed}

    def by_hand(self) -> Callable[..., ByHand] | None:
        """The class that lets someone play it on its page, if there is one."""
        return None

    def background(self) -> Iterable["Block"]:
        """What its page shows below the answer, whatever the question."""
        return ()

    def on_box(self) -> "OnBox":
        """Only a puzzle that the box plays has this."""
        raise NotImplementedError(f"The box does not play {self.name}.")


SEED = Argument(
    "seed",
    lazy_gettext("Seed"),
    lazy_gettext("The same seed gives the same simulation again."),
    "Default: a new seed.",
    metavar="S",
    kind=ArgumentKind.COUNT,
)
