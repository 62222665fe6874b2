"""Check the connection, a box's files, and then every wire."""

import time
from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple

from montybox.actions.user_interface import UserInterface
from montybox.actions.visiting import NOT_RUNNING, visiting
from montybox.device.box import Box
from montybox.device.checkup import FAULT, NOTE, OK, Finding, parts
from montybox.device.checkup.files import check_files
from montybox.device.checkup.firmware import check_firmware
from montybox.device.pico import patience_s
from montybox.device.workbench import CHOICES, Workbench, workbench
from montybox.languages.messages import Text, lazy_gettext
from montybox_fw.formats.settings import Settings, default_pulses
from montybox_fw.formats.wiring import Wiring
from montybox_fw.games import rules

_DOOR_OF_ANSWER = {"none": rules.NO_DOOR} | {str(door): door for door in rules.DOORS}


class _Attempt(NamedTuple):
    """A lamp or a servo was worked, and the builder said at which door something happened."""

    seen_at: int
    finding: Finding


def check(device: str | None, ui: UserInterface, show: Callable[[Finding], None], *, hands_on: bool) -> int:
    """Give `show` each finding as it is made, and return how many were faults.

    With `hands_on`, someone is there to press the buttons and watch the doors.
    """
    verdicts = []

    def found(finding: Finding) -> None:
        verdicts.append(finding.verdict)
        show(finding)

    with visiting(device, ui, warn_if_stopped=False) as box:
        found(_connection(box))
        box.require_firmware()
        firmware = check_firmware(box)
        found(firmware)
        for finding in check_files(box):
            found(finding)
        stored = box.settings()
        if not stored.wiring.faults:
            found(parts.pins_in_use(stored.wiring))
        if hands_on and firmware.verdict != FAULT and not stored.wiring.faults:
            with workbench(box.pico) as bench:
                for finding in _check_parts(bench, stored, ui):
                    found(finding)
        else:
            found(Finding(NOTE, lazy_gettext("The buttons, lamps and doors were not checked.")))
    if not box.running:
        found(Finding(FAULT, *NOT_RUNNING))
    return verdicts.count(FAULT)


def _connection(box: Box) -> Finding:
    what = lazy_gettext(
        "Box {id} on {port} has MicroPython {micropython}.",
        id=box.id,
        port=box.pico.port,
        micropython=box.micropython,
    )
    return Finding(OK, what)


def _check_parts(bench: Workbench, stored: Settings, ui: UserInterface) -> Iterator[Finding]:
    """A part that the wiring leaves out is not tried."""
    wired = stored.wiring
    yield from _check_buttons(bench, wired, ui)
    has_lamps = False
    if wired.pins("lamps"):
        has_lamps = yield from _if_fitted(_try_lamps(bench, wired, ui), otherwise=parts.no_lamps())
    if wired.pins("servos"):
        # The first breadboard has the standard wiring, and only its buttons. Any fuller box has servos.
        is_calibrated = any(stored.values[key] != default for key, default in default_pulses().items())
        are_expected = has_lamps or is_calibrated or not wired.is_standard()
        yield from _if_fitted(_try_doors(bench, stored, ui), otherwise=parts.no_servos(are_expected))
    if wired.pins("choice_lamps"):
        yield from _check_choice_lamps(bench, wired, ui)
    if wired.pins("strip"):
        yield _check_strip(bench, wired, ui)
    if wired.pins("buzzer"):
        bench.beep()
        yield parts.judge_buzzer(wired, bool(ui.confirm(lazy_gettext("Did the box just beep?"))))
    if wired.pins("i2c"):
        yield _check_display(bench, wired)
        yield parts.judge_clock(bench.has_clock())


def _check_choice_lamps(bench: Workbench, wired: Wiring, ui: UserInterface) -> Iterator[Finding]:
    for choice in CHOICES:
        bench.light_choice(choice)
        lit = ui.choose(lazy_gettext("Which button is lit?"), [*CHOICES, "none"])
        yield parts.judge_choice_lamp(wired, choice, lit)
    bench.light_choice(None)


def _check_strip(bench: Workbench, wired: Wiring, ui: UserInterface) -> Finding:
    bench.fill_bars(*CHOICES)
    is_whole = ui.confirm(lazy_gettext("Is the strip lit from end to end, but for a gap in its middle?"))
    side = None
    if is_whole:
        bench.fill_bars(rules.STICK)
        side = ui.choose(lazy_gettext("On which button's side is it still lit?"), CHOICES)
    bench.fill_bars()
    return parts.judge_strip(wired, side)


def _check_display(bench: Workbench, wired: Wiring) -> Finding:
    found = bench.has_display(wired.values["i2c_driver"])
    if not found and bench.has_display("software"):
        return parts.display_needs_software()
    return parts.judge_display(wired, found)


def _check_buttons(bench: Workbench, wired: Wiring, ui: UserInterface) -> Iterator[Finding]:
    stuck = bench.buttons_down()
    for button, name in parts.BUTTON_NAMES.items():
        if button in stuck:
            yield parts.stuck_button(wired, button)
            continue
        ui.tell(lazy_gettext("Press the {name} button on the box.", name=name))
        pressed = _watch_buttons(bench, stuck, ui, until_pressed=True)
        yield parts.judge_button(wired, button, pressed)
        never_let_go = _watch_buttons(bench, stuck, ui, until_pressed=False)
        stuck |= never_let_go


def _watch_buttons(bench: Workbench, stuck: set[int], ui: UserInterface, *, until_pressed: bool) -> set[int]:
    """Wait a while for a button to be pressed, or for all to be let go. Returns those that are then down."""
    deadline = time.monotonic() + 2 * patience_s()
    while True:
        down = bench.buttons_down() - stuck
        is_pressed = bool(down)
        if is_pressed == until_pressed or time.monotonic() >= deadline:
            return down
        ui.check_for_stop()


def _if_fitted(attempts: Iterator[_Attempt], otherwise: Finding) -> Generator[Finding, None, bool]:
    """A box may be built with no lamps or no servos. So their findings wait until one is seen to work."""
    held_back = []
    are_fitted = False
    for attempt in attempts:
        held_back.append(attempt.finding)
        if attempt.seen_at != rules.NO_DOOR:
            are_fitted = True
        if are_fitted:
            yield from held_back
            held_back.clear()
    if not are_fitted:
        yield otherwise
    return are_fitted


def _try_lamps(bench: Workbench, wired: Wiring, ui: UserInterface) -> Iterator[_Attempt]:
    for door in rules.DOORS:
        bench.light(door)
        lit = _which_door(lazy_gettext("Which door's lamp is lit?"), ui)
        yield _Attempt(lit, parts.judge_lamp(wired, door, lit))
    bench.light(rules.NO_DOOR)


def _try_doors(bench: Workbench, stored: Settings, ui: UserInterface) -> Iterator[_Attempt]:
    for door in rules.DOORS:
        bench.move(door, stored.pulse(door, rules.CLOSED))
        bench.move(door, stored.pulse(door, rules.GOAT))
        moved = _which_door(lazy_gettext("Which door has opened?"), ui)
        yield _Attempt(moved, parts.judge_servo(stored.wiring, door, moved))
        if moved == door and not stored.wiring.is_hinged():
            prize = ui.choose(lazy_gettext("What does it show, whole?"), [rules.GOAT, rules.CAR, "neither"])
            yield _Attempt(moved, parts.judge_prize(door, prize or "neither"))
        bench.park(door, stored.pulse(door, rules.CLOSED))


def _which_door(question: Text, ui: UserInterface) -> int:
    answer = ui.choose(question, list(_DOOR_OF_ANSWER))
    return _DOOR_OF_ANSWER[answer or "none"]
