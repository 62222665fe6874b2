"""The options that choose rounds and explain tables. `actions/reading.py` makes sense of their values."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from montybox.cli.options import TYPED
from montybox_fw.formats.settings import CHOICES

if TYPE_CHECKING:
    from montybox.readers.tables.reader import TableReader

Command = Callable[..., None]
Option = Callable[[Command], Command]


def _repeatable(flag: str, help: str, metavar: str = "TEXT") -> Option:
    return click.option(flag, multiple=True, metavar=metavar, help=help)


def _together(*options: Option) -> Option:
    def add_all(command: Command) -> Command:
        for option in reversed(options):  # As with stacked decorators, the last one is applied first.
            command = option(command)
        return command

    return add_all


filter_options = _together(
    _repeatable("--label", "Only rounds with this label."),
    _repeatable("--without-label", "Leave out rounds with this label."),
    _repeatable("--box", "Only this box, by its name or id."),
    _repeatable("--game", f"Only this game: {', '.join(CHOICES['game'])}."),
    _repeatable("--host", "Only this host: a name, mystery, or one mystery's id."),
    _repeatable(
        "--source", "Only this source: box, virtual, class, shared, scripted, imported or simulated."
    ),
    click.option(
        "--since", metavar="DAY", help="Only from this local day or time on: 2026-03-02 or 2026-03-02T10:30."
    ),
    click.option("--until", metavar="DAY", help="Only up to and including this local day or time."),
    _repeatable("--rounds", "Only these round numbers, or rows of a table with none.", metavar="A-B"),
)

table_options = _together(
    _repeatable(
        "--column",
        "Which column of a table holds car, pick, opened, final, choice, won, label, player or date; "
        "or the totals stick_wins, stick_games, switch_wins or switch_games.",
        metavar="ROLE=HEADER",
    ),
    _repeatable(
        "--value",
        "A table's own word for stick, switch, win, lose, yes, no, door1, door2 or door3.",
        metavar="ROLE=WORD",
    ),
    _repeatable("--all", "The choice in every row of a table.", metavar="stick|switch"),
    _repeatable("--skip", "Leave out these rows of a table, as in 5,12-20.", metavar="ROWS"),
    click.option(
        "--dates", metavar="dmy|mdy", help="Whether a table's dates have the day or the month first."
    ),
    _repeatable("--leave-out", "Leave out this file, or a tab, as in year.xlsx/Summary.", metavar="TABLE"),
    _repeatable("--count", "Count this table even if it seems to repeat or total others.", metavar="TABLE"),
)


def take_table_reader(options: dict[str, Any], label: str = "", kept_in: Path | None = None) -> "TableReader":
    """The values of `table_options` are taken out of a command's `options`, which leaves any filters."""
    from montybox.actions.reading import make_table_reader

    return make_table_reader(
        column=options.pop("column"),
        value=options.pop("value"),
        all=options.pop("all"),
        skip=options.pop("skip"),
        dates=options.pop("dates"),
        leave_out=options.pop("leave_out"),
        count=options.pop("count"),
        label=label,
        kept_in=kept_in,
        command=typed_command(),
    )


def typed_command() -> list[str]:
    return ["montybox", *click.get_current_context().meta[TYPED]]
