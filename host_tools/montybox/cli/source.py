"""For someone who changes the firmware: the command that copies its source, and `play --from`."""

import runpy
import sys
from pathlib import Path
from traceback import extract_tb

import click

import montybox_fw
from montybox.cli.options import TypedPath
from montybox.computer.paths import command_line
from montybox.errors import InputError, MontyboxError


@click.command(epilog="Example: montybox source my-firmware")
@click.argument("folder", type=TypedPath(file_okay=False))
def source(folder: Path) -> None:
    """Copy the firmware into a new folder, for you to change.

    Try your copy with `montybox play --from FOLDER`, and send it with `montybox flash --from FOLDER`.
    """
    from montybox.device.firmware import sources
    from montybox.device.source_folder import Source, write_source

    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty. Name a new folder.")
    write_source(Source(sources()), folder)
    send = command_line(["montybox", "flash", "--from", str(folder)])
    click.echo(f"The firmware's source is in {folder}. When you have changed it, run: {send}")


def _start_again_with(_context: click.Context, _option: click.Parameter, folder: Path | None) -> None:
    """The whole tool takes its hosts and rules from the firmware, so all of it is imported again."""
    if not folder:
        return
    from montybox.device.source_folder import package_in, read_source

    package = package_in(folder).resolve()
    if package.samefile(montybox_fw.__path__[0]):
        return
    read_source(folder)
    for name in list(sys.modules):
        if name.partition(".")[0] in ("montybox", "montybox_fw"):
            del sys.modules[name]
    sys.path.insert(0, str(package.parent))
    try:
        runpy.run_module("montybox", run_name="__main__")
    except Exception as error:
        raise MontyboxError(f"The virtual box cannot run your copy. {_cause(error, package)}") from error


def _cause(error: BaseException, package: Path) -> str:
    """With the last line of the copy that ran."""
    while isinstance(error, BaseExceptionGroup):  # The page runs the box in a group of tasks.
        error = error.exceptions[0]
    in_copy = [at for at in extract_tb(error.__traceback__) if Path(at.filename).is_relative_to(package)]
    where = f"{in_copy[-1].filename}, line {in_copy[-1].lineno}: " if in_copy else ""
    return f"{where}{type(error).__name__}: {error}"


from_option = click.option(
    "--from",
    type=TypedPath(file_okay=False),
    metavar="FOLDER",
    callback=_start_again_with,
    expose_value=False,
    is_eager=True,
    help="Run your own copy of the firmware. `montybox source` makes one.",
)
