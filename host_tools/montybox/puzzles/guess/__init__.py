"""The random number challenge: blind guesses at a target, and the exact chance of a hit."""

from montybox.puzzles.puzzle import SEED, Argument, Output, Puzzle
from montybox.words import told

GUESS = Puzzle(
    name="guess",
    command="guess",
    title=told("The number challenge"),
    about="Try to hit a number by guessing at random.",
    epilog="Example: montybox guess --target 7 --min 1 --max 10 --attempts 5",
    pitch=told("The computer guesses blindly at your number. How likely is it to hit?"),
    main_arguments=5,
    examples=((told("When does the first hit come?"), "target=7&min=1&max=10&attempts=20&runs=10000"),),
    arguments=(
        Argument("target", told("Target"), told("The number to hit."), "T", "7", required=True),
        Argument("min", told("Lowest"), told("The lowest guess."), "A", "1", required=True),
        Argument("max", told("Highest"), told("The highest guess."), "B", "10", required=True),
        Argument("attempts", told("Attempts"), told("How many guesses to make."), example="5", required=True),
        Argument(
            "runs",
            told("Runs"),
            told("Play the whole challenge this often, and show when the first hit came."),
            "R",
        ),
        SEED,
    ),
    outputs=(
        Output("plot", "Save the chart as .png, .svg or .pdf.", "plot.draw"),
        Output("csv", "Save every attempt, for a spreadsheet.", "data.attempt_rows", is_picture=False),
    ),
)
