"""A Pico's pins and clocks, and the `machine` and `time` modules that drive them.

This file also runs on MicroPython, for the emulated Pico of the tests, so it imports nothing.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

GPIOS = 30
TICKS_PERIOD = 1 << 30
CLOCK_AFTER_RESET = 1_609_459_200  # 2021-01-01
EIO = 5
_DAYS_TO_1970 = 719_469


def pwm_slice(gpio: int) -> int:
    """A Pico has eight PWM counters. The pins that are on one of them share a frequency."""
    return gpio // 2 % 8


class Circuit:
    def __init__(self, serial_number: str) -> None:
        self.serial_number = serial_number
        self.ms = 0
        self.clock_at_zero_ms = CLOCK_AFTER_RESET * 1000
        self.grounded: list[int] = []
        self.raised: list[int] = []  # the pins that something outside holds high
        self.in_use: list[int] = []  # all that have been set up since power-on
        self.is_i2c_in_software = False
        self.levels = [0] * GPIOS
        self.hertz = [0] * 8
        self.pulse_us = [0] * GPIOS
        self.last_pulse_us = [0] * GPIOS  # A servo stays where its last pulse put it.
        self.strip: list[int] = []  # green, red and blue for each pixel, as last sent

    def sleep(self, ms: int) -> None:
        self.ms += ms

    def set_clock(self, fields: tuple[int, ...]) -> None:
        year, month, day, _weekday, hour, minute, second, _subsecond = fields
        # MicroPython has no datetime. Counting years from March puts the leap day last.
        if month < 3:
            year, month = year - 1, month + 9
        else:
            month -= 3
        leap_days = year // 4 - year // 100 + year // 400
        days_before_month = (153 * month + 2) // 5  # From March on, every five months have 153 days.
        days = 365 * year + leap_days + days_before_month + day - _DAYS_TO_1970
        seconds = ((days * 24 + hour) * 60 + minute) * 60 + second
        self.clock_at_zero_ms = seconds * 1000 - self.ms

    def listen(self, gpio: int, is_rising: bool, on_edge: "Callable[[], None]") -> None:
        """The firmware listens only while a write holds it up, and here a write takes no time."""

    def changed(self) -> None:
        """Called after an output has changed, for a subclass that records them."""

    def write_i2c(self, address: int, packet: bytes) -> None:
        raise OSError(EIO)  # Nothing is fitted.

    def read_i2c(self, address: int, register: int, length: int) -> bytes:
        raise OSError(EIO)

    def send_pixels(self, pixels: bytes) -> None:
        self.strip = list(pixels)

    def set_pulse(self, gpio: int, pulse_us: int) -> None:
        if pulse_us != self.pulse_us[gpio]:
            self.pulse_us[gpio] = pulse_us
            if pulse_us:
                self.last_pulse_us[gpio] = pulse_us
            self.changed()


def machine_module(circuit: Circuit) -> type:
    class machine:
        class Pin:
            IN, OUT, PULL_UP, PULL_DOWN = 0, 1, 1, 2
            IRQ_FALLING, IRQ_RISING = 4, 8

            def __init__(self, gpio: int, mode: int = IN, pull: int = 0, value: "int | None" = None) -> None:
                self.gpio, self.pull = gpio, pull
                if gpio not in circuit.in_use:
                    circuit.in_use.append(gpio)
                if value is not None:
                    self.value(value)

            def irq(self, handler: "Callable[[machine.Pin], None]", trigger: int) -> None:
                circuit.listen(self.gpio, trigger == self.IRQ_RISING, lambda: handler(self))

            def value(self, level: "int | None" = None) -> int:
                if level is not None and level != circuit.levels[self.gpio]:
                    circuit.levels[self.gpio] = level
                    circuit.changed()
                if self.gpio in circuit.grounded:
                    return 0
                if self.pull == self.PULL_UP or self.gpio in circuit.raised:
                    return 1
                return circuit.levels[self.gpio]

        class PWM:
            def __init__(self, pin: "machine.Pin", freq: int, duty_u16: int) -> None:
                self.gpio = pin.gpio
                self.freq(freq)
                self.duty_u16(duty_u16)

            def freq(self, hertz: int) -> None:
                circuit.hertz[pwm_slice(self.gpio)] = hertz

            def duty_u16(self, duty: int) -> None:
                hertz = circuit.hertz[pwm_slice(self.gpio)]
                circuit.set_pulse(self.gpio, duty * 1_000_000 // (hertz * 65_536))

            def duty_ns(self, pulse_ns: int) -> None:
                circuit.set_pulse(self.gpio, pulse_ns // 1000)

        class I2C:
            def __init__(self, bus: int, sda: "machine.Pin", scl: "machine.Pin", **timing: int) -> None:
                # Each bus can use only certain pins, in a pattern that repeats every four.
                if (sda.gpio % 4, scl.gpio % 4) != (2 * bus, 2 * bus + 1):
                    raise ValueError("bad SDA or SCL pin")
                circuit.is_i2c_in_software = False

            def writeto(self, address: int, packet: bytes) -> None:
                circuit.write_i2c(address, packet)

            def readfrom_mem(self, address: int, register: int, length: int) -> bytes:
                return circuit.read_i2c(address, register, length)

        class SoftI2C(I2C):
            def __init__(self, sda: "machine.Pin", scl: "machine.Pin", **timing: int) -> None:
                circuit.is_i2c_in_software = True

        class RTC:
            def datetime(self, fields: tuple[int, ...]) -> None:
                circuit.set_clock(fields)

        @staticmethod
        def bitstream(pin: "machine.Pin", encoding: int, timing: tuple[int, ...], pixels: bytes) -> None:
            circuit.send_pixels(pixels)

        @staticmethod
        def unique_id() -> bytes:
            return bytes.fromhex(circuit.serial_number)

    return machine


def time_module(circuit: Circuit) -> type:
    class time:
        sleep_ms = circuit.sleep

        @staticmethod
        def sleep_us(us: int) -> None:
            """The clock here counts only whole milliseconds."""

        @staticmethod
        def time() -> int:
            return (circuit.clock_at_zero_ms + circuit.ms) // 1000

        @staticmethod
        def ticks_ms() -> int:
            return circuit.ms % TICKS_PERIOD

        @staticmethod
        def ticks_add(ticks: int, delta: int) -> int:
            return (ticks + delta) % TICKS_PERIOD

        @staticmethod
        def ticks_diff(later: int, earlier: int) -> int:
            return (later - earlier + TICKS_PERIOD // 2) % TICKS_PERIOD - TICKS_PERIOD // 2

    return time
