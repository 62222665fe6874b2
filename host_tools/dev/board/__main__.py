"""The command: python -m dev.board PORT. Only the report goes to stdout."""

import sys

import click

from dev.board.checks import run_checks
from dev.board.report import Report
from dev.board.unpulled import refuse_unpulled_plays
from montybox.cli.terminal import Terminal
from montybox.device.ports import NoBoard, attached_picos, find_port, is_chosen
from montybox.errors import MontyboxError
from montybox.languages.messages import Text


class _BesideTheReport(Terminal):
    def announce(self, result: Text) -> None:
        """It names the user's own files, so it stays out of stdout."""
        self.tell(result)


@click.command(epilog="Example: python -m dev.board COM3")
@click.argument("device", metavar="PORT", required=False)
def main(device: str | None) -> None:
    """Flash the spare Pico on PORT, test it, and print a report that you can send."""
    if not is_chosen(device):  # It is never guessed, since the only Pico may be no spare.
        raise click.UsageError(_what_to_give())
    try:
        report = Report(find_port(device))
        refuse_unpulled_plays(device)
    except NoBoard as error:
        raise click.ClickException(f"{error.notice.what!s}\n{_what_to_give()}") from error
    except (MontyboxError, OSError) as error:
        raise click.ClickException(str(error)) from error
    try:
        run_checks(device, report, _BesideTheReport())
    finally:
        click.echo(report.text())
    sys.exit(0 if report.has_passed() else 1)


def _what_to_give() -> str:
    found = ", ".join(port.device for port in attached_picos()) or "none"
    return (
        "Name the port of a spare Pico, which will be flashed: make test-board DEVICE=PORT\n"
        "A port is like COM3 on Windows, /dev/cu.usbmodem1101 on a Mac, or /dev/ttyACM0 on Linux.\n"
        f"Picos with MicroPython that are plugged in now: {found}."
    )


if __name__ == "__main__":
    main(prog_name="python -m dev.board")
