"""A chip's watchdog, as the Pico SDK describes it, and the timers that can feed it. It is `machine.mem32`."""

ADDRESSES = {"RP2040": 0x40058000, "RP2350": 0x400D8000}
CONTROL, REASON, SCRATCH = 0, 8, 12
ENABLED = 1 << 30
LONGEST_MS = 8388


class Watchdog:
    """`kept` is what outlasts a soft reset. tests/rig/pico.py hands it on."""

    def __init__(self, bench, setup):
        self.bench = bench
        self.address = ADDRESSES.get(setup["chip"])
        self.can_stop = setup["watchdog_stops"]
        self.kept = setup["watchdog"]
        self.timers = []  # Each is its period, the time until its next call, and its callback.

    def start(self, timeout):
        assert timeout <= LONGEST_MS
        self.kept.update(running=True, timeout_ms=timeout, left_ms=timeout)
        self.bench.report("watchdog started")
        return self

    def feed(self):
        self.kept["left_ms"] = self.kept["timeout_ms"]

    def start_timer(self, period, callback):
        self.timers.append([period, period, callback])

    def count_down(self, ms):
        while ms and self.kept["running"]:
            stride = min([ms] + [timer[1] for timer in self.timers])
            ms -= stride
            self.kept["left_ms"] -= stride
            if self.kept["left_ms"] <= 0:
                self.kept.update(running=False, reason=1)
                self.bench.report("watchdog fired")
                while (
                    self.bench.control.readline()
                ):  # No `finally` may run before the test ends this process.
                    pass
            for timer in self.timers:
                timer[1] -= stride
                if not timer[1]:
                    timer[1] = timer[0]
                    timer[2](None)

    def __getitem__(self, address):
        kept = self.kept
        registers = {CONTROL: ENABLED * kept["running"], REASON: kept["reason"], SCRATCH: kept["scratch"]}
        return registers[address - self.address]

    def __setitem__(self, address, value):
        if address - self.address == SCRATCH:
            self.kept["scratch"] = value
        else:
            assert (address - self.address, value) == (CONTROL, 0)
            self.kept["running"] = self.kept["running"] and not self.can_stop
        self.bench.report("register")
