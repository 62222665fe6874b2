"""`montybox doctor`: check the PC's side, the box's files, and then every wire."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import click

from montybox.cli.options import device_option
from montybox.cli.visiting import NOT_RUNNING
from montybox.errors import MontyboxError
from montybox.views.words import counted
from montybox_fw.core import rules
from montybox_fw.core.settings import Settings

if TYPE_CHECKING:
    from montybox.device.checkup import Finding
    from montybox.device.workbench import Workbench


@click.command(epilog="Example: montybox doctor")
@device_option
@click.option("--quick", is_flag=True, help="Leave out the checks that need you to press buttons and watch.")
def doctor(device: str | None, quick: bool) -> None:
    """Check the connection, the firmware and every wire of a box.

    Each fault comes with the wire or the step to check.
    """
    from montybox.config import read_settings
    from montybox.device import checkup
    from montybox.device.visit import visit
    from montybox.device.workbench import workbench

    with visit(device) as box:
        _show(
            [
                checkup.Finding(
                    checkup.OK, f"Box {box.id} on {box.pico.port} has MicroPython {box.micropython}."
                )
            ]
        )
        box.require_firmware()
        firmware_faults = _show([checkup.check_firmware(box)])
        faults = firmware_faults + _show(checkup.check_files(box))
        if firmware_faults or quick or not sys.stdin.isatty():
            _show([checkup.Finding(checkup.NOTE, "The buttons, lamps and doors were not checked.")])
        else:
            stored = read_settings(box.pico)
            with workbench(box.pico) as bench:
                faults += _show(_check_buttons(bench)) + _show(_check_outputs(bench, stored))
    if not box.running:
        faults += _show([checkup.Finding(checkup.FAULT, NOT_RUNNING)])
    if faults:
        raise MontyboxError(
            f"{counted(faults, 'fault')} found. Fix what is marked FAULT, and run this again."
        )
    click.echo("No fault found.")


def _show(findings: Iterable["Finding"]) -> int:
    """Print each as it comes, and count the faults."""
    from montybox.device.checkup import FAULT

    faults = 0
    for finding in findings:
        click.echo(f"{finding.verdict:6}{finding.text}")
        faults += finding.verdict == FAULT
    return faults


def _check_buttons(bench: "Workbench") -> Iterator["Finding"]:
    from montybox.device import checkup

    stuck = bench.buttons_down()
    for button, name in checkup.BUTTON_NAMES.items():
        if button in stuck:
            yield checkup.stuck_button(button)
            continue
        click.echo(f"Press the {name} button on the box.", err=True)
        yield checkup.judge_button(button, _wait_for_buttons(bench, stuck, down=True))
        stuck |= _wait_for_buttons(bench, stuck, down=False)


def _wait_for_buttons(bench: "Workbench", stuck: set[int], down: bool) -> set[int]:
    from montybox.device.pico import patience_s

    deadline = time.monotonic() + 2 * patience_s()
    while bool(seen := bench.buttons_down() - stuck) != down and time.monotonic() < deadline:
        pass
    return seen


def _check_outputs(bench: "Workbench", stored: Settings) -> Iterator["Finding"]:
    from montybox.device import checkup

    for door in rules.DOORS:
        bench.light(door)
        yield checkup.judge_lamp(door, _which("Which door's lamp is lit?"))
    bench.light(rules.NO_DOOR)
    for door in rules.DOORS:
        bench.move(door, stored.pulse(door, rules.CLOSED))
        bench.move(door, stored.pulse(door, rules.GOAT))
        moved = _which("Which door has opened?")
        yield checkup.judge_servo(door, moved)
        if moved == door:
            prizes = click.Choice([rules.GOAT, rules.CAR, "neither"], case_sensitive=False)
            yield checkup.judge_prize(door, click.prompt("What does it show, whole?", type=prizes, err=True))
        bench.park(door, stored.pulse(door, rules.CLOSED))
    bench.beep()
    yield checkup.judge_buzzer(click.confirm("Did the box just beep?", default=None, err=True))
    yield checkup.judge_display(bench.has_display())


def _which(question: str) -> int:
    answers = ["none", *map(str, rules.DOORS)]
    return answers.index(click.prompt(question, type=click.Choice(answers, case_sensitive=False), err=True))
