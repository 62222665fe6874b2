"""`montybox pull`: copy new plays from one or more boxes."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from montybox.archive.labels import clean_label
from montybox.cli.options import DEVICE_HELP, db_option, json_option, print_json
from montybox.cli.terminal import TERMINAL
from montybox.errors import InputError, MontyboxError
from montybox.languages.messages import ngettext
from montybox.languages.numbers import so_many_rounds

if TYPE_CHECKING:
    from montybox.actions.pull import Pulled


@click.command(epilog='Example: montybox pull --label "Year 9"')
@click.option(
    "--device", "devices", metavar="PORT", multiple=True, help=f"{DEVICE_HELP} Repeat it for several."
)
@db_option
@click.option(
    "--label",
    "labels",
    multiple=True,
    metavar="TEXT",
    help="A name for the new rounds that have none, such as the class that played them.",
)
@json_option
def pull(devices: tuple[str, ...], db: Path, labels: tuple[str, ...], as_json: bool) -> None:
    """Copy new plays from the box to this computer.

    It also sets the box's clock, and leaves the game running.
    """
    from montybox.actions.pull import pull_each, totals

    if len(set(labels)) > 1 and len(set(devices)) > 1:
        raise InputError(
            "One --label goes for every --device. To label boxes differently, pull each by itself."
        )
    label = clean_label(labels[-1]) if labels else ""
    different_devices: list[str | None] = list(dict.fromkeys(devices))
    pulls, failures = pull_each(different_devices or [None], db, label, TERMINAL)
    if pulls and as_json:
        print_json(totals(pulls))
    elif pulls:
        for pulled in pulls:
            _print_pull(pulled, label)
        _print_next_steps(pulls, db, label)
    if len(failures) == 1:
        raise failures[0]  # Its kind decides the exit code.
    if failures:
        raise MontyboxError("\n".join(str(failure) for failure in failures))


def _print_pull(pulled: "Pulled", label: str) -> None:
    counts = pulled.stored.labels
    has_other_labels = any(name != label for name in counts)
    new = ngettext("{count} new round", "{count} new rounds", pulled.stored.new)
    if label and counts and not has_other_labels:
        new += f' labelled "{label}"'
    box = f'"{pulled.name}"' if pulled.name else pulled.box
    click.echo(f"Pulled {new} from box {box}.")
    if has_other_labels:
        kept = ", ".join(_count_with_label(count, name) for name, count in counts.items())
        TERMINAL.announce(f"Rounds keep the name that they were played or first pulled under: {kept}.")


def _count_with_label(count: int, label: str) -> str:
    return f'{count:,} "{label}"' if label else f"{count:,} with none"


def _print_next_steps(pulls: "list[Pulled]", db: Path, label: str) -> None:
    if label and not any(pulled.stored.new for pulled in pulls):
        click.echo(f'To label rounds that were pulled without one: montybox relabel "{label}" --label ""')
    report = "montybox report"
    if click.get_current_context().get_parameter_source("db") == ParameterSource.COMMANDLINE:
        report += f' --db "{db}"'
    total = so_many_rounds(pulls[-1].stored.total)
    click.echo(f"{db} holds {total}. See them with `{report}`.")
