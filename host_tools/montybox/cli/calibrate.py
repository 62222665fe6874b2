"""`montybox calibrate`: set each door's positions by eye."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

import click

from montybox.cli.options import device_option
from montybox.cli.terminal import TERMINAL
from montybox.errors import MontyboxError
from montybox_fw.formats.wiring import MAX_PULSE, MIN_PULSE
from montybox_fw.games import rules

if TYPE_CHECKING:
    from montybox.device.calibration import DoorPulses

NUDGES_US = {"left": -10, "right": 10, "down": -50, "up": 50}
INSTRUCTIONS = """\
Left and right arrows: small steps.   Up and down arrows: large steps.
Enter: accept.   R: it turns the wrong way, so reverse this servo.   Q: quit, keeping what was accepted.
"""
# Each arrow as a terminal sends it, in its two modes, and as Windows does, from either keypad.
_SPELLINGS_OF_ARROW = {
    "left": ("\x1b[D", "\x1bOD", "\xe0K", "\x00K"),
    "right": ("\x1b[C", "\x1bOC", "\xe0M", "\x00M"),
    "down": ("\x1b[B", "\x1bOB", "\xe0P", "\x00P"),
    "up": ("\x1b[A", "\x1bOA", "\xe0H", "\x00H"),
}
_ARROWS = {spelling: arrow for arrow, spellings in _SPELLINGS_OF_ARROW.items() for spelling in spellings}
# One key: a terminal's escape sequence, one of Windows' pairs, or a plain letter.
_KEY = re.compile(r"\x1b[\[O][0-9;]*.|[\xe0\x00].|.", re.DOTALL)


@click.command(epilog="Example: montybox calibrate")
@device_option
def calibrate(device: str | None) -> None:
    """Set each door's positions with the arrow keys."""
    from montybox.actions.calibrate import calibrate

    if not sys.stdin.isatty():
        raise MontyboxError(
            "Calibrating needs a terminal's keyboard. `montybox config` sets pulses without one."
        )
    click.echo(INSTRUCTIONS)
    if calibrate(device, TERMINAL, partial(_adjust, _keys())):
        click.echo("The calibration is saved on the box.")
    else:
        click.echo("Only what you accepted was saved.")


def key_names(typed: str) -> list[str]:
    """A key that is held down can arrive several times in one read."""
    return [_ARROWS.get(key, key.lower()) for key in _KEY.findall(typed)]


def _keys() -> Iterator[str]:
    while True:
        yield from key_names(click.getchar())


def _adjust(keys: Iterator[str], pulses: "DoorPulses", position: str, move: Callable[[], None]) -> bool:
    """False if the builder quits."""
    from montybox.actions.calibrate import goal_of

    click.echo(f"Door {pulses.door}: move it until {goal_of(pulses, position)!s}.")
    name = "open" if pulses.is_hinged and position != rules.CLOSED else position
    while True:
        pulse = pulses.pulses[position]
        move()
        limit = "(the safe limit)" if pulse in (MIN_PULSE, MAX_PULSE) else ""
        click.echo(f"\r  {name} = {pulse:4} microseconds {limit:16}", nl=False)
        key = next(keys)
        if key in NUDGES_US:
            pulses.nudge(position, NUDGES_US[key])
        elif key == "r":
            pulses.reverse()
        elif key in ("\r", "\n", "q"):
            click.echo()
            return key != "q"
