"""The simulate, bertrand and guess commands. The Python API reads and checks their values."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click

import montybox
from montybox.cli.options import TypedPath, json_option, print_json
from montybox.errors import InputError, MontyboxError
from montybox.paths import require_folder_for

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

HOSTS_HELP = """\b
Hosts:
  classic   opens goat doors that were not picked, at random
  lazy      opens the lowest-numbered such doors
  biased    given a choice, opens the higher door with chance --bias
  ignorant  opens any unpicked doors; showing a car voids the round
  devil     offers a switch only when the pick is right
  angel     offers a switch only when the pick is wrong
  early     opens goat doors before the player picks
"""


def _output_path(_context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Refuse a bad path now, and not after a long run."""
    if path is None:
        return None
    if option.name != "csv":
        from montybox.views.style import picture_format

        picture_format(path)
    else:
        require_folder_for(path)
    return path


def file_option(name: str, help: str) -> Decorator:
    return click.option(name, type=TypedPath(dir_okay=False), callback=_output_path, help=help)


seed_option = click.option("--seed", metavar="S", help="Repeat an earlier result. Default: a new seed.")
workers_option = click.option("--workers", metavar="W", help="Threads to play on. The result is the same.")


@click.command(epilog=f"{HOSTS_HELP}\nExample: montybox simulate --doors 10 --open 3 --explain")
@click.option("--trials", metavar="N", help="Rounds to play, such as 500 or 1e9. Default: 10,000.")
@click.option("--doors", metavar="N", help="Default: 3, or as many as --priors.")
@click.option("--open", metavar="K", help="Doors that the host opens. Default: doors - cars - 1.")
@click.option("--cars", metavar="C", help="Default: 1.")
@click.option("--host", metavar="H", help="One of the hosts below. Default: classic.")
@click.option("--bias", metavar="Q", help="For the biased host. Default: 3/4.")
@click.option("--priors", metavar="P,P,P", help="The car's chances, door by door, such as 2,1,1.")
@click.option("--pick", metavar="D", help="Always pick this door, and show results by the door opened.")
@click.option("--repeat", metavar="R", help="Play R runs of --trials rounds, and show their spread.")
@click.option("--explain", is_flag=True, help="Show the table of cases behind the exact answer.")
@seed_option
@workers_option
@file_option("--plot", "Save the running win rates, or the spread of --repeat, as .png, .svg or .pdf.")
@json_option
def simulate(explain: bool, plot: Path | None, as_json: bool, **options: str | None) -> None:
    """Simulate Monty Hall, beside the exact answer."""
    _present(_run(montybox.simulate, options), as_json, explain=explain, plot=plot)


@click.command(epilog="Example: montybox bertrand GG GS SS --tree tree.png")
@click.argument("boxes", nargs=-1, metavar="[BOX ...]")
@click.option("--observed", metavar="G", help="The letter of the first coin. Default: G, for gold.")
@click.option("--priors", metavar="P,P,P", help="Each box's chance of being chosen, such as 2,1,1.")
@click.option("--trials", metavar="N", help="Draws to simulate. Default: 100,000.")
@seed_option
@workers_option
@file_option("--plot", "Save the running share of matches as .png, .svg or .pdf.")
@file_option("--tree", "Save the probability tree as .png, .svg or .pdf.")
@json_option
def bertrand(
    boxes: tuple[str, ...], plot: Path | None, tree: Path | None, as_json: bool, **options: str
) -> None:
    """Work out and simulate Bertrand's box.

    One coin is drawn from a random box. How likely is a second coin from that box to match it?
    A BOX is a word with a letter for each coin. The default is GG GS SS.
    """
    _refuse_one_file_for_two(plot, tree)
    result = _run(montybox.bertrand, {"boxes": boxes or None, **options})
    _present(result, as_json, plot=plot, tree=tree)


@click.command(epilog="Example: montybox guess --target 7 --min 1 --max 10 --attempts 5")
@click.option("--target", metavar="T", required=True, help="The number to hit.")
@click.option("--min", metavar="A", required=True, help="The lowest guess.")
@click.option("--max", metavar="B", required=True, help="The highest guess.")
@click.option("--attempts", metavar="N", required=True, help="How many guesses to make.")
@click.option("--runs", metavar="R", help="Play the whole challenge R times, against the exact chance.")
@seed_option
@workers_option
@file_option("--plot", "Save the chart as .png, .svg or .pdf.")
@file_option("--csv", "Save every attempt, for a spreadsheet.")
@json_option
def guess(plot: Path | None, csv: Path | None, as_json: bool, **options: str | None) -> None:
    """Try to hit a number by guessing at random."""
    _refuse_one_file_for_two(plot, csv)
    _present(_run(montybox.guess, options), as_json, plot=plot, csv=csv)


def _refuse_one_file_for_two(first: Path | None, second: Path | None) -> None:
    if first and second and first.resolve() == second.resolve():
        raise InputError(f"Two outputs would both be saved as {first}. Give each its own name.")


def _run(puzzle: Callable[..., Any], options: dict[str, Any]) -> Any:
    from montybox.views.puzzles.progress import ProgressDisplay

    with closing(ProgressDisplay()) as display, _catching_ctrl_c() as pressed:

        def progress(played: int, total: int) -> bool:
            display.update(played, total)
            return pressed.is_set()

        return puzzle(
            **{name: value for name, value in options.items() if value is not None}, progress=progress
        )


@contextmanager
def _catching_ctrl_c() -> Iterator[threading.Event]:
    """Ctrl-C only sets a flag, so that the run stops between chunks with its counts whole."""
    pressed = threading.Event()
    previous = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, previous)


def _present(
    result: Any,
    as_json: bool,
    *,
    explain: bool = False,
    plot: Path | None = None,
    tree: Path | None = None,
    csv: Path | None = None,
) -> None:
    """Neither costs the other: a file that cannot be written, or a pipe that nobody reads."""
    try:
        if as_json:
            print_json(montybox.as_dict(result))
        else:
            montybox.show(result, explain=explain)
    finally:
        _save(result, plot, tree, csv)
    if result.stopped_early:
        raise MontyboxError("Stopped early by Ctrl-C. The result counts only what had been played.")


def _save(result: Any, plot: Path | None, tree: Path | None, csv: Path | None) -> None:
    if csv:
        from montybox.views.puzzles.data import save_attempts

        save_attempts(result, csv)
        click.echo(f"Saved {csv}", err=True)
    if plot or tree:
        from montybox.views.style import save_figure

        for path, draw in ((plot, montybox.plot), (tree, montybox.plot_tree)):
            if path:
                save_figure(draw(result), path)
                click.echo(f"Saved {path}", err=True)


COMMANDS: list[click.Command] = [simulate, bertrand, guess]
