"""The commands that serve the page: start, play, watch and class; and share."""

from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from montybox.cli.options import (
    TypedPath,
    checked_output,
    db_option,
    device_option,
    label_option,
    language_option,
)
from montybox.cli.source import from_option
from montybox.cli.terminal import TERMINAL, warn
from montybox.computer.paths import replacing
from montybox.languages import faults, speaking
from montybox.languages.language import Language

if TYPE_CHECKING:
    from socket import socket

    from montybox.live.running import Running, Wanted
    from montybox.web.site import Site

SHOWN_FAULTS = 10  # of a user's own translations
port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The page's port. Default: the same each time, or any free one if that is busy.",
)
browser_option = click.option("--no-browser", is_flag=True, help="Only print the page's address.")
listen_option = click.option(
    "--listen",
    "address",
    metavar="ADDRESS",
    default="0.0.0.0",
    help="Where pupils can join an open class. Default: every network. 127.0.0.1 is this computer only.",
)


@click.command(epilog="Example: montybox start")
@device_option
@listen_option
@port_option
@browser_option
@db_option
@label_option
@language_option
def start(
    device: str | None,
    address: str,
    port: int | None,
    no_browser: bool,
    db: Path,
    label: str,
    language: Language | None,
) -> None:
    """Open the page that does everything, in your browser.

    It has the game, a real box, the whole class, the puzzles and the reports.
    """
    _serve("home", port, no_browser, db, language, device, label, address)


@click.command(epilog="Example: montybox play")
@from_option
@port_option
@browser_option
@db_option
@label_option
@language_option
def play(port: int | None, no_browser: bool, db: Path, label: str, language: Language | None) -> None:
    """Play on a virtual box in your browser.

    It runs the same firmware as a real box. Plays go to the archive, marked as virtual.
    """
    _serve("play", port, no_browser, db, language, label=label)
    click.echo("Stopped. `montybox report` shows your plays.", err=True)


@click.command(epilog="Example: montybox watch --label 7B")
@click.option(
    "--kiosk", is_flag=True, help="For a public screen: collect the plays, and serve no controls or reports."
)
@device_option
@port_option
@browser_option
@db_option
@label_option
@language_option
def watch(
    kiosk: bool,
    device: str | None,
    port: int | None,
    no_browser: bool,
    db: Path,
    label: str,
    language: Language | None,
) -> None:
    """Show a real box on a projector or a public screen.

    The game goes on undisturbed, and other montybox commands still work.
    """
    from montybox.device.ports import NoBoard, find_port

    try:
        find_port(device)
    except NoBoard as error:
        warn(f"{error}\nThe page will follow the box once it is plugged in.")
    if kiosk:
        _serve_kiosk(port, no_browser, db, language, device, label)
    else:
        _serve("box", port, no_browser, db, language, device, label)


@click.command("class", epilog="Example: montybox class --label 7B")
@label_option
@listen_option
@device_option
@port_option
@browser_option
@db_option
@language_option
def whole_class(
    label: str,
    address: str,
    device: str | None,
    port: int | None,
    no_browser: bool,
    db: Path,
    language: Language | None,
) -> None:
    """Let a whole class play at once, on phones or laptops."""
    _serve("class", port, no_browser, db, language, device, label, address)


@click.command(epilog="Example: montybox share game.html")
@click.argument("out", type=TypedPath(dir_okay=False), metavar="OUT.html")
@language_option
def share(out: Path, language: Language | None) -> None:
    """Save the game as one file, for any browser.

    It needs no network, and nothing installed.
    """
    from montybox.web.share.page import shared_page

    with replacing(checked_output(out, (".html", ".htm"), [])) as draft, speaking(language):
        draft.write_bytes(shared_page().encode())
    click.echo(f"Saved the game as {out}.")


def _serve(
    front: str,
    port: int | None,
    no_browser: bool,
    db: Path,
    language: Language | None,
    device: str | None = None,
    label: str = "",
    pupils_address: str = "",
) -> None:
    """`front` is the page that the bare address shows."""
    from montybox.web.application import serve
    from montybox.web.site import WANTED, Site

    with _started(WANTED[front], port, db, device, label) as (live, listener):
        site = Site(live, front, language, pupils_address)
        _until_interrupted(serve(site, listener, lambda: _announce(listener, no_browser, site)))


def _serve_kiosk(
    port: int | None, no_browser: bool, db: Path, language: Language | None, device: str | None, label: str
) -> None:
    from montybox.live.running import Wanted
    from montybox.web.kiosk.server import serve_kiosk

    with _started(Wanted(real=True, is_unattended=True), port, db, device, label) as (live, listener):

        def on_ready() -> None:
            _announce(listener, no_browser)
            TERMINAL.tell("A kiosk has no Set up or Settings. For those, stop it and run `montybox start`.")
            if lesson := live.register.ended:
                TERMINAL.tell(f'The class "{lesson.name}" was interrupted, and has now ended.')

        _until_interrupted(serve_kiosk(live, listener, language, TERMINAL, on_ready))


@contextmanager
def _started(
    wanted: "Wanted", port: int | None, db: Path, device: str | None, label: str
) -> Iterator[tuple["Running", "socket"]]:
    """The boxes, and the port to serve them on."""
    from montybox.cli.stopping import say_what_is_left
    from montybox.computer.clock import utc_now
    from montybox.live.running import running
    from montybox.web.application import address_of, listen

    for fault in faults()[:SHOWN_FAULTS]:
        warn(fault)
    if not utc_now():
        warn("This computer's clock is wrong, so these rounds will have no date.")
    with listen(port) as listener:
        command = click.get_current_context().info_name
        refusal = f"`montybox {command}` is already running. Open {address_of(listener)}"
        with running(wanted, db, device, label, refusal) as live:
            try:
                yield live, listener
            finally:
                say_what_is_left(live, unstored=live.finish())


def _until_interrupted(serving: Coroutine[Any, Any, None]) -> None:
    import asyncio

    # Windows' usual loop prints a traceback when a page is refreshed, and stops listening after one bad call.
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(serving)


def _announce(listener: "socket", no_browser: bool, site: "Site | None" = None) -> None:
    import threading
    import webbrowser

    from montybox.web.application import address_of

    address = address_of(listener)
    click.echo(f"The page is at {address}")
    if site:
        for link in site.projector.links:
            click.echo(f"Pupils join at {link}")
        register = site.live.register
        if register.has_carried_on:
            TERMINAL.tell(f'The class "{register.running_name}" carries on where it stopped.')
        if lesson := register.interrupted:
            TERMINAL.tell(f'The class "{lesson.name}" was interrupted. The page asks whether to carry it on.')
    click.echo("Leave this window open. Press Ctrl-C here to stop.", err=True)
    if not no_browser:  # In a thread, since some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


COMMANDS = [start, play, watch, whole_class, share]
