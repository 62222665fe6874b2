"""`montybox demo`: the whole product, with no board."""

import sys
from pathlib import Path

import click

from montybox.cli.options import TypedPath
from montybox.cli.terminal import TERMINAL


@click.command(epilog="Example: montybox demo")
@click.option(
    "--out",
    type=TypedPath(file_okay=False),
    default="montybox-demo",
    show_default=True,
    help="The folder for the page and the plot.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def demo(out: Path, no_browser: bool) -> None:
    """See a report on scripted plays, and a simulation.

    It needs no box. Your archive is not touched.
    """
    import webbrowser

    from montybox import show
    from montybox.actions.demo import make_demo

    made = make_demo(out.resolve(), TERMINAL)
    show(made.report)
    click.echo()
    show(made.simulation)
    click.echo(f"\nThe plot is {made.plot_file}\nThe report is {made.page_file}")
    click.echo("Now play it yourself: montybox start")
    if sys.stdout.isatty() and not no_browser:
        webbrowser.open(made.page_file.as_uri())


COMMANDS = [demo]
