"""A command for each puzzle, made from its declaration. The Python API reads and checks the values."""

import signal
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from montybox.actions.solve import check_outputs, save_output
from montybox.cli.options import TypedPath, json_option, print_json
from montybox.cli.terminal import warn
from montybox.errors import MontyboxError
from montybox.languages.messages import in_english
from montybox.puzzles import PUZZLES
from montybox.puzzles.puzzle import Argument, ArgumentKind, Output, Puzzle
from montybox.puzzles.results import Result, as_dict, show


def _command(puzzle: Puzzle) -> click.Command:
    parameters = [
        *map(_parameter, puzzle.arguments),
        click.Option(["--workers"], metavar="W", help="Threads to play on. The result is the same."),
        click.Option(["--explain"], is_flag=True, help="Show the working behind the exact answer."),
        *(
            click.Option([f"--{each.name}"], type=TypedPath(dir_okay=False), help=each.help)
            for each in puzzle.outputs
        ),
    ]
    callback = partial(_run, puzzle)
    return json_option(
        click.Command(
            puzzle.command, callback=callback, params=parameters, help=puzzle.about, epilog=puzzle.epilog
        )
    )


def _parameter(argument: Argument) -> click.Parameter:
    if argument.kind == ArgumentKind.WORDS:
        return click.Argument([argument.name], nargs=-1, metavar=argument.metavar)
    flag = ["--" + argument.name.replace("_", "-")]
    said = f"{in_english(argument.help)} {argument.in_terminal}".strip()
    if argument.kind == ArgumentKind.ON_OR_OFF:
        return click.Option(flag, is_flag=True, help=said)
    return click.Option(
        flag,
        metavar=argument.metavar,
        multiple=argument.kind in (ArgumentKind.REPEATED, ArgumentKind.SWEEP),
        required=argument.required,
        help=said,
    )


def _run(puzzle: Puzzle, explain: bool, as_json: bool, **options: Any) -> None:
    from montybox.cli.progress import ProgressDisplay

    paths: dict[Output, Path] = {}
    for output in puzzle.outputs:
        if path := options.pop(output.name):
            paths[output] = path
    # A flag that was left out takes the default of the puzzle's function.
    given = {name: value for name, value in options.items() if value not in (None, ())}
    check_outputs(paths, given)
    with (
        closing(ProgressDisplay("Played", "Ctrl-C shows the result so far")) as display,
        _catching_ctrl_c() as pressed,
    ):

        def progress(played: int, total: int) -> bool:
            display.update(played, total)
            return pressed.is_set()

        result = puzzle.solve(**given, progress=progress)
    # Print first, in case a file cannot be written. Save even if printing fails, as it does in a closed pipe.
    try:
        if as_json:
            print_json(as_dict(result))
        else:
            show(result, explain=explain)
    finally:
        for output, path in paths.items():
            _save(output, result, path)
        for warning in result.warnings():
            warn(warning)
        for path in paths.values():
            click.echo(f"Saved {path}", err=True)
    if result.stopped_early:
        raise MontyboxError("Stopped early by Ctrl-C. The result counts only what had been played.")


def _save(output: Output, result: Result, path: Path) -> None:
    from montybox.cli.progress import ProgressDisplay

    try:
        with closing(ProgressDisplay("Wrote", f"Writing {path.name}")) as display:
            save_output(output, result, path, display.update)
    except KeyboardInterrupt:  # A part of the rows would not be the rounds that were counted.
        raise MontyboxError(f"Stopped by Ctrl-C while writing {path}, so that was not saved.") from None


@contextmanager
def _catching_ctrl_c() -> Iterator[threading.Event]:
    """Ctrl-C only sets a flag, so that the run stops between chunks with its counts whole."""
    pressed = threading.Event()
    previous = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, previous)


COMMANDS = [_command(puzzle) for puzzle in PUZZLES]
