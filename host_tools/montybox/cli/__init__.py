"""The `montybox` command. Command modules import heavy libraries late, so that --help is quick."""

import io
import os
import signal
import sys
from typing import Any

import click

from montybox.cli import archive, box, demo, page, plays, puzzles
from montybox.cli.options import TYPED
from montybox.errors import InputError, MontyboxError
from montybox_fw import release


class Montybox(click.Group):
    """Turns every failure that a user can act on into one message and an exit code."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order in which they were given, and not by the alphabet."""
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[TYPED] = list(args)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.UsageError(str(error)) from error
        except MontyboxError as error:
            raise click.ClickException(str(error)) from error

    def main(self, *arguments: Any, **options: Any) -> Any:
        try:
            # On Windows, Click would take the label "~Mr Lee" or "e*" for a path and expand it.
            return super().main(*arguments, **{**options, "windows_expand_args": False})
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            click.ClickException(f"{where}{error.strerror or error}.").show()
            try:
                sys.stdout.flush()
            except OSError:  # Python would try a full stdout again as it exits, with a traceback.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)


@click.group(
    cls=Montybox,
    commands=[
        *box.COMMANDS,
        *plays.COMMANDS,
        *archive.COMMANDS,
        *puzzles.COMMANDS,
        *page.COMMANDS,
        *demo.COMMANDS,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
    epilog="Example: montybox start",
)
@click.version_option(release.NUMBER)
def montybox() -> None:
    """Set up a Monty Hall game box, report on its plays, and simulate the puzzles behind it.

    If you would rather click than type, `montybox start` opens a page that does most of this.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A Windows code page cannot encode every label or header.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Closing the terminal acts as Ctrl-C, so that a box that was stopped is started again.
    endings = [signal.SIGTERM]
    if hasattr(signal, "SIGHUP"):  # Windows has none.
        endings.append(signal.SIGHUP)
    for number in endings:
        if signal.getsignal(number) == signal.SIG_DFL:  # Under nohup it is ignored, and stays so.
            signal.signal(number, signal.default_int_handler)
    montybox(prog_name="montybox")
