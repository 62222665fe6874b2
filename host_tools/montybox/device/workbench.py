"""Work a stopped box's parts from the PC, through the firmware's own drivers."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from montybox.device.pico import LinkLost, Pico
from montybox.errors import MontyboxError
from montybox_fw.drivers import buttons
from montybox_fw.formats.wiring import PINS, Wiring
from montybox_fw.games import rules

CHOICES = (rules.STICK, rules.SWITCH)  # in the order of their lamps and their bars
_SET_UP = """
from montybox_fw.board import Board, open_i2c
from montybox_fw.drivers.clock import read_utc
from montybox_fw.drivers.display import Display
from montybox_fw.drivers.doors import RAMP_MS, SETTLE_MS, send_pulse
board = Board()
def ramp(servo, start, end):
    steps = 1 + min(abs(end - start) // 40, RAMP_MS // 20)
    for step in range(steps):
        send_pulse(servo, start + (end - start) * (step + 1) // steps)
        board.wait(20)
"""


class Workbench:
    def __init__(self, pico: Pico) -> None:
        self._pico = pico
        self._pulses: dict[int, int] = {}  # the last that each door's servo was sent

    def buttons_down(self) -> set[int]:
        self._pico.run("board.wait(20)")
        return set(
            self._pico.ask(f"[button for button in range(1, {buttons.COUNT + 1}) if board.is_down(button)]")
        )

    def light(self, door: int) -> None:
        """Light this door's lamp alone, or none for NO_DOOR."""
        one_bit_a_door = 0 if door == rules.NO_DOOR else 1 << (door - 1)
        self._pico.run(f"board.show_lamps({one_bit_a_door})")

    def light_choice(self, choice: str | None) -> None:
        """Light the lamp in this choice's button alone."""
        for index, each in enumerate(CHOICES):
            self._pico.run(f"board.lights.choice_lamps[{index}].value({int(each == choice)})")

    def fill_bars(self, *choices: str) -> None:
        """Light the whole of these choices' bars on the strip, and nothing else."""
        lengths = ", ".join("board.lights.full_bar" if each in choices else "0" for each in CHOICES)
        self._pico.run(f"board.lights.show_bars({lengths})")

    def move(self, door: int, pulse_us: int) -> None:
        start_us = self._pulses.get(door, pulse_us)
        self._pico.run(f"ramp(board.servos[{door - 1}], {start_us}, {pulse_us})")
        self._pulses[door] = pulse_us

    def park(self, door: int, closed_us: int) -> None:
        """Close the door, and stop its servo's pulses."""
        self.move(door, closed_us)
        self._pico.run(f"board.wait(2 * SETTLE_MS); board.servos[{door - 1}].duty_ns(0)")

    def beep(self) -> None:
        self._pico.run("board.wait(0); board.buzzer.duty_u16(32768); board.wait(600); board.quiet()")

    def has_display(self, driver: str) -> bool:
        """`driver` is a value of the setting i2c_driver."""
        self._pico.run(f"board.i2c = open_i2c(board.wiring.pins('i2c'), {driver!r})")
        self._pico.run(
            "display = Display(board.i2c, board.canvas); found = display.set_up(); display.turn_off()"
        )
        return bool(self._pico.ask("found"))

    def has_clock(self) -> bool:
        return bool(self._pico.ask("read_utc(board.i2c)"))


def let_go_of_pins(pico: Pico, wired: Wiring) -> None:
    """Leave them as they are at power-on. Otherwise a pin goes on with its old job until the power is cut."""
    pins = [pin for part in PINS for pin in wired.pins(part)]
    pico.run(f"from machine import Pin\nfor gpio in {pins}: Pin(gpio, Pin.IN, Pin.PULL_DOWN)")


@contextmanager
def workbench(pico: Pico) -> Iterator[Workbench]:
    pico.run(_SET_UP)
    try:
        yield Workbench(pico)
    except LinkLost:
        raise
    except BaseException:
        # A soft reset would leave a servo pulsing. Ctrl-C may have come in mid-move, so stop that first.
        with suppress(MontyboxError):
            pico.stop()
            pico.run("board.quiet()")
        raise
    pico.run("board.quiet()")
