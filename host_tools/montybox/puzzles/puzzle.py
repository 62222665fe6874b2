"""What a puzzle declares, from which its command and its form are made. Importing this is quick."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, BinaryIO, TypeAlias

from montybox.languages.messages import Text, lazy_gettext
from montybox.puzzles.results import PuzzleResult
from montybox.puzzles.scene import ByHand

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from montybox.puzzles.box_game import OnBox
    from montybox.views.blocks import Block

THE_CHART = lazy_gettext("The chart")
# As text, what an argument that is on or off may be.
ON, OFF = ("1", "on", "yes", "true"), ("0", "off", "no", "false")


class ArgumentKind(StrEnum):
    VALUE = "value"  # --doors 5
    ON_OR_OFF = "on-or-off"  # --progressive
    REPEATED = "repeated"  # --plan stick --plan switch
    SWEEP = "sweep"  # --sweep doors=3..10
    WORDS = "words"  # GG GS SS, with no flag


@dataclass(frozen=True)
class Argument:
    """One keyword of the puzzle's function.

    `label` names it on a form, and `example` fills an empty field. `metavar` stands for its value in --help.
    """

    name: str
    label: Text
    help: Text
    metavar: str = "N"
    example: str = ""
    kind: ArgumentKind = ArgumentKind.VALUE
    required: bool = False
    suggestions: tuple[str, ...] = ()
    values_to_try: str = ""  # If a sweep can vary it, a form takes these where none are typed.
    varying_needs: str = (
        ""  # and fills in these other fields, given as a query, without which it shows little
    )


@dataclass(frozen=True)
class PictureOutput:
    """A picture that the page shows, and that the command saves with the flag `name`."""

    name: str
    help: str
    draw: Callable[[Any], "Figure"]  # is given the puzzle's result
    title: Text = THE_CHART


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
    write: Callable[
        [Any, BinaryIO, Callable[[int, int], object]], None
    ]  # the result, the file and the progress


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
    "seed", lazy_gettext("Seed"), lazy_gettext("Repeat an earlier result. Default: a new seed."), metavar="S"
)
