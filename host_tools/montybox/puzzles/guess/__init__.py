"""The random number challenge: blind guesses at a target, and the exact chance of a hit."""

from montybox.puzzles.puzzle import SEED, Argument, Output, Puzzle

GUESS = Puzzle(
    name="guess",
    command="guess",
    title="The number challenge",
    about="Try to hit a number by guessing at random.",
    epilog="Example: montybox guess --target 7 --min 1 --max 10 --attempts 5",
    pitch="The computer guesses blindly at your number. How likely is it to hit?",
    main_arguments=5,
    examples=(("When does the first hit come?", "target=7&min=1&max=10&attempts=20&runs=10000"),),
    arguments=(
        Argument("target", "Target", "The number to hit.", "T", "7", required=True),
        Argument("min", "Lowest", "The lowest guess.", "A", "1", required=True),
        Argument("max", "Highest", "The highest guess.", "B", "10", required=True),
        Argument("attempts", "Attempts", "How many guesses to make.", example="5", required=True),
        Argument(
            "runs", "Runs", "Play the whole challenge this often, and show when the first hit came.", "R"
        ),
        SEED,
    ),
    outputs=(
        Output("plot", "Save the chart as .png, .svg or .pdf.", "plot.draw"),
        Output("csv", "Save every attempt, for a spreadsheet.", "data.attempt_rows", is_picture=False),
    ),
)
