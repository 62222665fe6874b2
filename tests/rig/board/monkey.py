"""Presses any buttons at any times, on the board itself so that it is quick, and counts what it sees."""

import gc
import random

BUTTONS = (2, 3, 4, 5, 6)
SERVOS = (16, 18, 20)
SHOWING_US = (750, 2250)
CLOSED_US = 1500


class Monkey:
    def __init__(self, bench, seed, rounds):
        random.seed(seed)
        self.bench, self.rounds = bench, rounds
        self.results_shown = self.heap = 0
        self.counted = self.finished = False

    def act(self):
        """Change the buttons, and return how long to leave them so."""
        pulses = [self.bench.last_pulse_us[gpio] for gpio in SERVOS]
        if pulses[0] in SHOWING_US and pulses[1] in SHOWING_US and pulses[2] in SHOWING_US:
            self.results_shown += not self.counted
            self.counted = True
        elif pulses[0] == pulses[1] == pulses[2] == CLOSED_US:
            self.counted = False
            if self.results_shown >= self.rounds:
                self.bench.grounded, self.finished = [], True
                gc.collect()
                self.heap = gc.mem_alloc()
                return 0
        roll = random.getrandbits(16)
        if roll & 1:
            hammered = random.getrandbits(5) if roll & 6 == 0 else 1 << (roll >> 3) % 6
            self.bench.grounded = [gpio for bit, gpio in enumerate(BUTTONS) if hammered >> bit & 1]
        if roll < 12:
            return 70_000  # walks away
        return 1 if roll & 0x1E0 == 0 else 40 + (roll >> 9)
