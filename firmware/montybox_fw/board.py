"""The Pico's parts. The only module that imports machine, time or os."""

import os
import select
import sys
import time
from binascii import hexlify

import framebuf
import machine
import micropython

from .drivers.shelf import free_bytes_in
from .formats import settings, wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from .drivers.lights import Lights
    from .drivers.watchdog import Watchdog

SERVO_HZ = 50
_PIXEL_BIT_NS = (400, 850, 800, 450)  # A WS2812's line is high and then low for a 0, and the same for a 1.
_PIXEL_REST_US = 300  # Pixels that came sooner would be taken for more of the last ones.
_CTRL_C = 3
_SHORTEST_TAP_MS = 25


def uninterrupted(work: "Callable[[], None]") -> None:
    """Ctrl-C can land inside littlefs. Meanwhile it arrives as a byte, which `Usb` acts on later."""
    micropython.kbd_intr(-1)
    try:
        work()
    finally:
        micropython.kbd_intr(_CTRL_C)


class Flash:
    def __init__(self) -> None:
        # After a power cut in a move between folders, littlefs hides the next file until the move is
        # finished. Any attempt at a change finishes it, and this one writes nothing else.
        try:
            self.remove("no such file")
        except OSError:
            pass

    def sizes(self, folder: str) -> "Iterator[tuple[str, int]]":
        """Each name in a folder with its size. littlefs keeps them in the order of their names."""
        try:
            for entry in os.ilistdir(folder):
                yield entry[0], entry[3]
        except OSError:
            pass

    def size(self, path: str, if_absent: int = 0) -> int:
        try:
            return os.stat(path)[6]
        except OSError:
            return if_absent

    def free_bytes(self) -> int:
        try:
            return free_bytes_in(os.statvfs("/"))
        except OSError:  # While any file has a dead block, littlefs cannot tell which blocks are free.
            return 0

    def read(self, path: str, start: int = 0, length: int = 4096) -> "bytes | None":
        try:
            with open(path, "rb") as file:
                # read() takes a piece of heap of the whole length asked for, however short the file is.
                length = min(length, max(0, file.seek(0, 2) - start))
                file.seek(start)
                content: bytes = file.read(length)
                return content
        except OSError:
            return None

    def append(self, path: str, text: bytes) -> None:
        size = self.size(path)
        if not size:
            self._make_folder_for(path)
        self._write(path, size, text)

    def move(self, old: str, new: str) -> None:
        self._make_folder_for(new)
        uninterrupted(lambda: os.rename(old, new))

    def replace(self, path: str, text: bytes) -> None:
        """A power cut leaves the old text or the new."""
        self._write(path + ".new", 0, text)
        uninterrupted(lambda: os.rename(path + ".new", path))

    def remove(self, path: str) -> None:
        uninterrupted(lambda: os.remove(path))

    def _make_folder_for(self, path: str) -> None:
        folder = path[: path.rfind("/")]
        try:
            os.stat(folder)
        except OSError:
            uninterrupted(lambda: os.mkdir(folder))

    def _write(self, path: str, kept: int, text: bytes) -> None:
        def write() -> None:
            with open(path, "ab" if kept else "wb") as file:
                file.write(text)

        uninterrupted(write)
        # On a full disk, close() can succeed with the text gone.
        if self.size(path) != kept + len(text):
            raise OSError("not written")


class Usb:
    def __init__(self) -> None:
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable.register(sys.stdout, select.POLLOUT)

    def read_byte(self) -> bytes:
        for _ in self._readable.ipoll(0):
            byte = sys.stdin.buffer.read(1)
            if byte[0] == _CTRL_C:  # It came while the flash was being written.
                raise KeyboardInterrupt
            return byte
        return b""

    def write_byte(self, byte: bytes) -> bool:
        for _ in self._writable.ipoll(0):
            sys.stdout.buffer.write(byte)
            return True
        return False


def open_i2c(pins: list[int], driver: str) -> "machine.I2C | None":
    if not pins:
        return None
    sda, scl = [machine.Pin(gpio, machine.Pin.IN, machine.Pin.PULL_UP) for gpio in pins]
    # The default time-out of 50 ms would let a shorted wire slow the buttons. The stubs lack it.
    if driver == "software":
        return machine.SoftI2C(sda=sda, scl=scl, freq=400_000, timeout=6000)
    bus = wiring.i2c_bus(pins[0])
    return machine.I2C(bus, sda=sda, scl=scl, freq=400_000, timeout=6000)  # type: ignore[call-overload, no-any-return]


class Board:
    """A part that the wiring leaves out is an empty list, or None."""

    def __init__(self) -> None:
        pin = machine.Pin
        self.id = "B" + hexlify(machine.unique_id()).decode()
        self.flash = flash = Flash()
        # A file that is there and cannot be read must not pass for no file.
        text = (flash.read(wiring.FILE) or b"") if flash.size(wiring.FILE, if_absent=-1) >= 0 else None
        self.wiring = wired = wiring.Wiring(text, flash.read(settings.FILE))
        self.pressed_level = 1 if wired.values["pressed"] == "high" else 0
        pull = pin.PULL_DOWN if self.pressed_level else pin.PULL_UP
        self.buttons = [pin(gpio, pin.IN, pull) for gpio in wired.pins("buttons")]
        self.lamps = [pin(gpio, pin.OUT, value=0) for gpio in wired.pins("lamps")]
        self.servos = [machine.PWM(pin(gpio), freq=SERVO_HZ, duty_u16=0) for gpio in wired.pins("servos")]
        self.buzzer: machine.PWM | None = None
        for gpio in wired.pins("buzzer"):
            self.buzzer = machine.PWM(pin(gpio), freq=1000, duty_u16=0)
        self.lights: Lights | None = None
        self._strip = [pin(gpio, pin.OUT, value=0) for gpio in wired.pins("strip")]
        choice_lamps = [pin(gpio, pin.OUT, value=0) for gpio in wired.pins("choice_lamps")]
        if self._strip or choice_lamps:
            from .drivers import lights

            self.lights = lights.Lights(choice_lamps, wired.pixels(), self._send_pixels)
        self.i2c = open_i2c(wired.pins("i2c"), wired.values["i2c_driver"])
        self.usb = Usb()
        self.watchdog: Watchdog | None = None
        self._ticks = time.ticks_ms()
        self._is_listening = False
        self._tapped: machine.Pin | None = None

    def fit_watchdog(self) -> None:
        """From now on, the box restarts unless `wait` is called often."""
        from .drivers import watchdog

        if address := watchdog.address_on(sys.implementation._machine):
            self.watchdog = watchdog.Watchdog(
                address, machine.mem32, machine.WDT, self.is_down, time.ticks_ms()
            )

    def wait(self, period_ms: int) -> int:
        """Sleep until `period_ms` after the last call, and return the time that really passed."""
        time.sleep_ms(max(0, period_ms - self.since_wait_ms()))
        elapsed_ms = self.since_wait_ms()
        self._ticks = time.ticks_add(self._ticks, elapsed_ms)
        if self.watchdog:
            self.watchdog.step(elapsed_ms)
        return elapsed_ms

    def since_wait_ms(self) -> int:
        return time.ticks_diff(time.ticks_ms(), self._ticks)

    def clocks(self) -> tuple[int, int]:
        """The real-time clock in seconds, and the ticks in milliseconds."""
        return time.time(), time.ticks_ms()

    def make_up_time(self) -> None:
        """Set the clock to a random moment from 2001 to 2016."""
        year, month, day, hour, minute, second = os.urandom(6)
        fields = (2001 + year % 16, 1 + month % 12, 1 + day % 28, 0, hour % 24, minute % 60, second % 60, 0)
        machine.RTC().datetime(fields)

    def random_byte(self) -> int:
        # Before MicroPython 1.28, the first byte after power-on is just eight raw bits of an oscillator.
        return sum(os.urandom(16)) & 0xFF

    def random_id(self) -> str:
        return hexlify(os.urandom(4)).decode()

    def canvas(self, pixels: memoryview, width: int, height: int) -> "framebuf.FrameBuffer":
        return framebuf.FrameBuffer(pixels, width, height, framebuf.MONO_VLSB)

    def is_down(self, button: int) -> bool:
        """They are numbered from 1."""
        return bool(self.buttons) and self.buttons[button - 1].value() == self.pressed_level

    def tap_during(self, work: "Callable[[], None]") -> int:
        """The button that went down and came up again while `work` held up the loop, or 0."""
        if not self._is_listening:
            self._is_listening = True
            edge = machine.Pin.IRQ_RISING if self.pressed_level else machine.Pin.IRQ_FALLING
            for pin in self.buttons:
                pin.irq(self._note_tap, edge)
        self._tapped = None
        work()
        if not self._tapped or self.since_wait_ms() <= _SHORTEST_TAP_MS:
            return 0
        button = self.buttons.index(self._tapped) + 1
        return 0 if self.is_down(button) else button

    def _note_tap(self, pin: machine.Pin) -> None:
        self._tapped = self._tapped or pin

    def show_lamps(self, lamps: int) -> None:
        for index in range(len(self.lamps)):
            self.lamps[index].value(lamps >> index & 1)

    def quiet(self) -> None:
        """Zero duty, not deinit(), which can freeze a pin high."""
        self.show_lamps(0)
        for pwm in self.servos + [self.buzzer]:
            if pwm:
                pwm.duty_u16(0)
        if self.lights:
            self.lights.turn_off()

    def _send_pixels(self, pixels: bytes) -> None:
        time.sleep_us(_PIXEL_REST_US)
        machine.bitstream(self._strip[0], 0, _PIXEL_BIT_NS, pixels)
