"""A Pico's USB serial port as a running program meets it. See shared/tinyusb/mp_usbd_cdc.c in MicroPython."""

import select
import sys

CTRL_C = b"\x03"
INPUT_BYTES = 512
OUTPUT_BYTES = 256
STALL_MS = 500
STEPS_TO_ANSWER = 10


class Usb:
    def __init__(self, bench):
        self.bench = bench
        self.attached = False  # At the REPL, MicroPython reads the wire itself.
        self.interrupts = True
        self.received = []  # as numbers: a Pico's buffer is outside the heap, and cannot fragment it
        self.unread = 0
        self.idle_steps = STEPS_TO_ANSWER
        self.wire = select.poll()
        self.wire.register(sys.stdin, select.POLLIN)

    def service(self):
        # What follows a Ctrl-C is meant for the REPL, so it stays on the wire.
        while self.attached and len(self.received) < INPUT_BYTES and CTRL_C[0] not in self.received[-1:]:
            if not self.wire.poll(0):
                return
            self.receive(sys.stdin.buffer.read(1) or CTRL_C)

    def needs_a_step(self):
        """While the clock stands still, the program runs only to keep up with the PC."""
        self.service()
        self.idle_steps = 0 if self.received else self.idle_steps + 1
        return not self.attached or self.idle_steps < STEPS_TO_ANSWER

    def receive(self, byte):
        if byte == CTRL_C and self.interrupts:
            self.received = []
            raise KeyboardInterrupt
        self.received.append(byte[0])
        if self.bench.ms_after_a_byte:
            self.bench.until_ms = self.bench.ms + self.bench.ms_after_a_byte

    def readable(self):
        self.attached = True  # A game that was started from the REPL takes the wire over, until a reset.
        return bool(self.received)

    def writable(self):
        return self.unread < OUTPUT_BYTES

    def read(self, _count):
        return bytes([self.received.pop(0)])

    def readinto(self, buffer, count):
        """For `mpremote mount`, which runs only at the REPL."""
        return sys.stdin.buffer.readinto(buffer, count)

    def write(self, content, count=None):
        content = content if count is None else content[:count]
        self.idle_steps = 0
        if self.bench.pc_reads:
            sys.stdout.buffer.write(content)
        elif self.unread + len(content) > OUTPUT_BYTES:
            self.bench.ms += STALL_MS
        else:
            self.unread += len(content)
