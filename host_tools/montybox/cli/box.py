"""Commands for a real box. Those with a module of their own are listed here too, in the order of --help."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from montybox.cli.calibrate import calibrate
from montybox.cli.config import config
from montybox.cli.envelope import envelope
from montybox.cli.options import TypedPath, device_option
from montybox.cli.pull import pull
from montybox.cli.source import source
from montybox.cli.terminal import TERMINAL
from montybox.errors import MontyboxError, Notice
from montybox.languages.messages import ngettext

if TYPE_CHECKING:
    from montybox.device.checkup import Finding


@click.command(epilog="Example: montybox flash servos=12,13,14 lamps=none")
@click.argument("changes", nargs=-1, metavar="[KEY=VALUE]...")
@device_option
@click.option(
    "--source", "as_source", is_flag=True, help="Send the game as source files, which Thonny can open."
)
@click.option(
    "--from",
    "folder",
    type=TypedPath(file_okay=False),
    metavar="FOLDER",
    help="Send your own copy of the firmware, as source. `montybox source` makes one.",
)
@click.option(
    "--micropython",
    type=TypedPath(dir_okay=False),
    metavar="FILE.uf2",
    help="For a Pico in BOOTSEL mode: install this, and download nothing.",
)
@click.option(
    "--board",
    type=click.Choice(["pico", "pico-w", "pico2", "pico2-w"], case_sensitive=False),
    help="For a Pico in BOOTSEL mode: which it is. Nothing is then asked.",
)
@click.option("--drive", type=TypedPath(file_okay=False), help="A Pico's BOOTSEL drive, if it is not found.")
def flash(
    changes: tuple[str, ...],
    device: str | None,
    as_source: bool,
    folder: Path | None,
    micropython: Path | None,
    board: str | None,
    drive: Path | None,
) -> None:
    """Put the game on a Pico.

    For a new Pico, hold its BOOTSEL button while you plug it in, and MicroPython is installed first.
    The log and the settings are kept, and the game is left running. Firmware that was
    changed on the box is first saved under the current folder.

    It takes the settings of `montybox config`, and writes them before the game starts.
    """
    from montybox.actions.flash import Blank, flash
    from montybox.device.changes import parse_changes
    from montybox.device.firmware import sources
    from montybox.device.source_folder import Source, read_source

    wanted = parse_changes(changes)
    to_send = None
    if folder:
        to_send = read_source(folder)
    elif as_source:
        to_send = Source(sources())
    box_id = flash(device, TERMINAL, Path.cwd(), Blank(micropython, board, drive), to_send, wanted)
    click.echo(f"Box {box_id} is flashed and verified, and the game is running. Press a door button.")


@click.command(epilog="Example: montybox doctor")
@device_option
@click.option("--quick", is_flag=True, help="Leave out the checks that need you to press buttons and watch.")
def doctor(device: str | None, quick: bool) -> None:
    """Check the connection, the firmware and every wire of a box.

    Each fault comes with the wire or the step to check.
    """
    from montybox.actions.check import check

    def show(finding: "Finding") -> None:
        click.echo(f"{finding.verdict:6}{Notice(finding.what, finding.in_terminal)}")

    faults = check(device, TERMINAL, show, hands_on=sys.stdin.isatty() and not quick)
    if faults:
        found = ngettext("{count} fault", "{count} faults", faults)
        raise MontyboxError(f"{found} found. Fix what is marked FAULT, and run this again.")
    click.echo("No fault found.")


COMMANDS = [flash, pull, config, calibrate, doctor, envelope, source]
