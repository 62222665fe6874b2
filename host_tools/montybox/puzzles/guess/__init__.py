"""The random number challenge: blind guesses at a target, and the exact chance of a hit."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from montybox.languages.messages import lazy_gettext
from montybox.puzzles.puzzle import SEED, Argument, ArgumentKind, PictureOutput, Puzzle, TableOutput
from montybox.puzzles.results import plot

if TYPE_CHECKING:
    from montybox.puzzles.guess.simulate import GuessResult


class GuessPuzzle(Puzzle):
    def solve(self, **arguments: Any) -> "GuessResult":
        from montybox.puzzles.guess.simulate import guess

        return guess(**arguments)


def _attempt_rows(result: "GuessResult") -> Sequence[Sequence[object]]:
    from montybox.puzzles.guess.data import attempt_rows

    return attempt_rows(result)


GUESS = GuessPuzzle(
    name="guess",
    command="guess",
    title=lazy_gettext("The number challenge"),
    about="Try to hit a number by guessing at random.",
    epilog="Example: montybox guess --target 7 --min 1 --max 10 --attempts 5",
    pitch=lazy_gettext("The computer guesses blindly at your number. How likely is it to hit?"),
    main_arguments=5,
    examples=(
        (lazy_gettext("When does the first hit come?"), "target=7&min=1&max=10&attempts=20&runs=10000"),
    ),
    arguments=(
        Argument(
            "target",
            lazy_gettext("Target"),
            lazy_gettext("The number to hit."),
            metavar="T",
            example="7",
            kind=ArgumentKind.INTEGER,
            required=True,
        ),
        Argument(
            "min",
            lazy_gettext("Lowest"),
            lazy_gettext("The lowest guess."),
            metavar="A",
            example="1",
            kind=ArgumentKind.INTEGER,
            required=True,
        ),
        Argument(
            "max",
            lazy_gettext("Highest"),
            lazy_gettext("The highest guess."),
            metavar="B",
            example="10",
            kind=ArgumentKind.INTEGER,
            required=True,
        ),
        Argument(
            "attempts",
            lazy_gettext("Attempts"),
            lazy_gettext("How many guesses to make."),
            example="5",
            kind=ArgumentKind.COUNT,
            required=True,
        ),
        Argument(
            "runs",
            lazy_gettext("Runs"),
            lazy_gettext("Play the whole challenge this often, and show when the first hit came."),
            metavar="R",
            kind=ArgumentKind.COUNT,
        ),
        SEED,
    ),
    outputs=(
        PictureOutput("plot", "Save the chart as .png, .svg or .pdf.", plot),
        TableOutput("csv", "Save every attempt, for a spreadsheet.", _attempt_rows),
    ),
)
