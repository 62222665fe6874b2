"""The emulated Pico's world. Its clock stands still until the test lets it run, so tests are repeatable."""

import json
import random
import select
import sys
from binascii import hexlify
from os import urandom

from circuit import Circuit
from monkey import Monkey
from oled import Sh1106, Ssd1306
from usb import CTRL_C, Usb
from watchdog import Watchdog

OUTPUTS = ("ms", "levels", "pulse_us", "last_pulse_us", "hertz", "in_use", "strip")
I2C_BYTES_A_MS = 44
DS3231 = 0x68
TAP_MS = 40


class Bench(Circuit):
    def __init__(self, setup):
        super().__init__("")
        self.usb = Usb(self)
        self.watchdog = Watchdog(self, setup)
        self.display = Sh1106() if setup.get("display") == "sh1106" else Ssd1306()
        self.display_needs_software = False
        self.clock_glitches = []
        self.monkey = None
        self.draws = []
        self.ctrl_c_in_write = 0
        self.tap_in_write = None  # a pin that is grounded, and let go, during the next write
        self.on_falling = {}
        self.until_ms = None
        self.shortest_sleep_ms = 1
        self.ms_after_a_byte = 0
        self.is_at_prompt = False
        self.ms_a_read_at_prompt = 0
        self.erases = [0] * setup["blocks"]
        self.flash_reads = 0
        self.control = open(setup["control"], "r+b")  # noqa: SIM115
        self.orders = select.poll()
        self.orders.register(self.control, select.POLLIN)
        self.obey(setup["state"])

    def obey(self, order):
        for name, value in order.items():
            if name == "run_ms":
                self.until_ms = self.ms + value
            elif name == "stall_ms":
                self.stall(value)
            elif name == "monkey":
                self.monkey = Monkey(self, *value)
            else:
                setattr(self, name, value)

    def stall(self, ms):
        """Time passes, in which the program does nothing."""
        self.ms += ms
        self.watchdog.count_down(ms)

    def sleep(self, ms):
        self.watchdog.count_down(ms)  # It is spared the time that is added below to hurry a test.
        if self.until_ms is not None and self.ms >= self.until_ms:
            self.until_ms = None
            self.report_done()
        self.usb.service()
        while self.until_ms is None and not self.monkey:
            if self.orders.poll(1):
                self.obey(json.loads(self.control.readline() or sys.exit()))  # The test has gone.
            elif self.usb.needs_a_step():
                return
        if not self.monkey:
            self.ms += max(ms, self.shortest_sleep_ms)
            return
        self.ms += self.monkey.act()
        if self.monkey.finished:
            self.monkey, monkey = None, self.monkey
            self.report_done(results_shown=monkey.results_shown, heap=monkey.heap, erases=self.erases)

    def read_i2c(self, address, register, length):
        if address == DS3231 and self.ds3231:
            registers = bytearray(self.ds3231[register : register + length])
            if self.clock_glitches:  # A loose wire reads as ones.
                at, bits = self.clock_glitches.pop(0)
                registers[at] |= bits
            return bytes(registers)
        if address == self.display_address:
            return self.display.status()
        return super().read_i2c(address, register, length)

    def write_i2c(self, address, packet):
        if address == DS3231 and self.ds3231:
            self.ds3231[packet[0] : packet[0] + len(packet) - 1] = list(packet[1:])
            return self.report("ds3231", registers=self.ds3231)
        if not self.display_address:
            self.display.on = self.display.charge_pump = False
        if address != self.display_address or (self.display_needs_software and not self.is_i2c_in_software):
            return super().write_i2c(address, packet)
        self.ms += len(packet) // I2C_BYTES_A_MS if self.until_ms else 0
        return self.display.write(packet)

    def listen(self, gpio, is_rising, on_edge):
        if not is_rising:
            self.on_falling[gpio] = on_edge

    def before_flash_write(self, address, content):
        if self.tap_in_write in self.on_falling:
            self.on_falling[self.tap_in_write]()
            self.tap_in_write = None
            self.ms += TAP_MS
        if self.journals:
            self.report("write", address=address, content=hexlify(content).decode())
        if self.ctrl_c_in_write and self.usb.attached:
            self.ctrl_c_in_write -= 1
            if not self.ctrl_c_in_write:
                self.usb.receive(CTRL_C)

    def urandom(self, count):
        """The firmware adds up 16 bytes for each draw. Other counts are for ids, which must differ."""
        if count == 16 and (self.draws or self.monkey):
            return bytes([self.draws.pop(0) if self.draws else random.getrandbits(8)]) + bytes(15)
        return urandom(count)

    def set_clock(self, fields):
        super().set_clock(fields)
        self.report("clock", clock_at_zero_ms=self.clock_at_zero_ms)

    def send_pixels(self, pixels):
        super().send_pixels(pixels)
        if not self.monkey:
            self.report("pixels")

    def reset(self):
        self.report("reset")
        sys.exit()

    def changed(self):
        if not self.monkey:
            self.report("outputs")

    def report_done(self, **extra):
        pixels = hexlify(self.display.visible()).decode()
        self.report("done", pixels=pixels, flash_reads=self.flash_reads, **extra)

    def report(self, event, **facts):
        for name in OUTPUTS:
            facts[name] = getattr(self, name)
        facts["watchdog"] = self.watchdog.kept
        self.control.write(json.dumps([event, facts]) + "\n")
