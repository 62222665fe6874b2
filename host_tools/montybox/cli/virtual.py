"""Commands that need no box, or only look at one: demo, play and watch."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from montybox.cli.demo import demo
from montybox.cli.options import db_option, device_option, label_option
from montybox.cli.terminal import warn
from montybox.errors import MontyboxError

if TYPE_CHECKING:
    import socket

    from montybox.web.stage import Stage

port_option = click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="The page's port. Default: any that is free."
)
browser_option = click.option("--no-browser", is_flag=True, help="Only print the page's address.")


@click.command(epilog="Example: montybox play")
@port_option
@browser_option
@db_option
@label_option
def play(port: int | None, no_browser: bool, db: Path, label: str) -> None:
    """Play on a virtual box in your browser.

    It runs the same firmware as a real box. Plays go to the archive, marked as virtual.
    """
    from filelock import FileLock, Timeout

    from montybox.clock import utc_now
    from montybox.plays.archive.database import ArchiveBusy, open_archive
    from montybox.virtual.box import VirtualBox, folder_for
    from montybox.web.server import address_of, listen
    from montybox.web.virtual_stage import VirtualStage

    # A file that is no archive is refused now. One that is only busy can take the plays later.
    with suppress(ArchiveBusy), open_archive(db, create=True, wait_s=0):
        pass
    if not utc_now():
        warn("This computer's clock is wrong, so these rounds will have no date.")
    folder = folder_for(db)
    folder.mkdir(exist_ok=True)
    address = folder / "address.txt"
    try:
        with FileLock(folder / "in-use.lock", blocking=False), listen(port) as listener:
            address.write_text(address_of(listener))
            stage = VirtualStage(VirtualBox(folder, keeps_time=True), db, label)
            _serve(stage, listener, no_browser)
    except Timeout:
        raise MontyboxError(f"`montybox play` is already running. Open {address.read_text()}") from None
    if not stage.is_archived:
        raise MontyboxError(
            f"Stopped, but {db} could not take the latest plays. They are safe in {folder}, with their label "
            "and dates, and the next `montybox play` stores them."
        )
    click.echo("Stopped. `montybox report` shows your plays.", err=True)


@click.command(epilog="Example: montybox watch")
@device_option
@port_option
@browser_option
@db_option
def watch(device: str | None, port: int | None, no_browser: bool, db: Path) -> None:
    """Show a real box in your browser, for a projector.

    The game goes on undisturbed, and other montybox commands still work.
    """
    from montybox.device.ports import NoBoard, find_port
    from montybox.web.mirror_stage import MirrorStage
    from montybox.web.server import listen

    try:
        find_port(device)
    except NoBoard as error:
        warn(f"{error}\nThe page will follow the box once it is plugged in.")
    with listen(port) as listener:
        _serve(MirrorStage(device, db), listener, no_browser)


def _serve(stage: "Stage", listener: "socket.socket", no_browser: bool) -> None:
    import asyncio
    import threading
    import webbrowser

    from montybox.web.server import address_of, serve

    def announce() -> None:
        click.echo(f"The box is at {address_of(listener)}")
        click.echo("Press Ctrl-C here to stop.", err=True)
        if not no_browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address_of(listener)], daemon=True).start()

    # Windows' usual loop prints a traceback when a page is refreshed, and stops listening after one bad call.
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(serve(stage, listener, announce))


COMMANDS = [demo, play, watch]
