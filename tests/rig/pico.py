"""The emulated Pico: MicroPython's unix port on a littlefs image, behind a pseudo-terminal."""

import json
import os
import select
import socket
import subprocess
import threading
import tty
from pathlib import Path

from montybox.virtual import circuit
from montybox.virtual.panel import Panel
from tests.rig.image import BLOCK_BYTES, PICO_BLOCKS, Image
from tests.rig.screen import read_screen
from tests.rig.unix_port import find_micropython

BOOT = Path(__file__).parent / "board" / "boot.py"
# Objects are twice their size on a Pico, so this stands for less than a Pico W's free heap.
HEAP = "300k"
RAW_BANNER, FRIENDLY_BANNER = b"raw REPL; CTRL-B to exit", b"MicroPython "
PATIENCE_S = 60
READY_MS = 1000


class EmulatedPico(Panel):
    """`state` holds what a test may change between runs. tests/rig/board/bench.py reads it."""

    def __init__(self, folder, blocks=PICO_BLOCKS, serial_number="e66038b7134f2a2c"):
        folder.mkdir(parents=True, exist_ok=True)
        self.port = str(folder / "tty")
        self.image = Image(folder / "flash.img")
        self.image.path.write_bytes(b"\xff" * (blocks * BLOCK_BYTES))
        self.setup = {"blocks": blocks, "platform": "rp2", "version": (1, 29, 0)}
        self.setup |= {"chip": "RP2040", "watchdog_stops": True}
        self.state = {
            "display_address": 0x3C,
            "ds3231": None,  # or its registers, which stand still
            "pc_reads": True,
            "journals": False,
            "shortest_sleep_ms": 1,
            "ms_after_a_byte": 0,  # The clock runs this long whenever the PC has sent the game something.
        }
        self.circuit = circuit.Circuit(serial_number)
        self.events = []
        self.done = None
        self.console = b""
        self._news = threading.Condition()
        self._supervisor = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()

    def plug_in(self, at_ms=0):
        """Power the board. `at_ms` starts its ticks anywhere, such as just before they wrap."""
        self._reset_circuit()
        self.watchdog = {"running": False, "reason": 0, "scratch": 0}
        self.circuit.ms = at_ms
        self.circuit.clock_at_zero_ms -= at_ms
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        os.symlink(os.ttyname(self._slave), self.port)
        self._wire = os.pipe()
        self._powered = True
        self._start(run_main=True)
        self._supervisor = threading.Thread(target=self._supervise, daemon=True)
        self._supervisor.start()
        return self

    def unplug(self):
        if self._supervisor:
            self._powered = False
            self._process.kill()
            self._supervisor.join()
            self._supervisor = None
            os.unlink(self.port)
            for descriptor in (self._master, self._slave, *self._wire):
                os.close(descriptor)

    @property
    def is_on(self):
        return self._supervisor is not None

    def power_cycle(self, at_ms=0):
        self.unplug()
        return self.plug_in(at_ms).wait_until_ready()

    def wait_until_ready(self):
        self.run(READY_MS)
        return self

    def run(self, ms):
        self._order({"run_ms": ms})

    def run_monkey(self, seed, rounds):
        return self._order({"monkey": [seed, rounds]}, PATIENCE_S + rounds / 10)

    def send(self, **order):
        """Pass on the buttons, `state` and any one-off order, such as `draws`, without waiting."""
        message = {**self.state, "grounded": self.circuit.grounded, "raised": self.circuit.raised, **order}
        self._control.sendall(json.dumps(message).encode() + b"\n")

    def screen(self):
        return read_screen(bytes.fromhex(self.done["pixels"]))

    def news(self):
        """The warning or the envelope's number on a box that is ready. Without one, its prompt is large."""
        rows = self.screen()
        return rows[3] if rows[2] else ""

    def tally(self):
        """The counts of Stick and of Switch, on a display that is not wandering."""
        return self.screen()[5::2]

    def wait_until(self, condition, patience_s=PATIENCE_S):
        with self._news:
            assert self._news.wait_for(condition, patience_s), f"gave up waiting: {self.console[-500:]}"

    def _order(self, order, patience_s=PATIENCE_S):
        self.done = None
        self.send(**order)
        self.wait_until(lambda: self.done or not self.running, patience_s)
        assert self.done, f"the firmware has stopped: {self.console[-1000:].decode(errors='replace')}"
        return self.done

    def _start(self, run_main):
        self._control, boards_end = socket.socketpair()
        with boards_end:
            setup = {
                **self.setup,
                "image": str(self.image.path),
                "control": boards_end.fileno(),
                "circuit_folder": str(Path(circuit.__file__).parent),
                "run_main": run_main,
                "watchdog": self.watchdog,
                "state": {**self.state, **vars(self.circuit)},
            }
            command = [find_micropython(), "-X", f"heapsize={HEAP}", "-i", BOOT]
            self._process = subprocess.Popen(
                command,
                stdin=self._wire[0],
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                pass_fds=[boards_end.fileno()],
                env={"TZ": "UTC", "PICO_SETUP": json.dumps(setup)},
            )
        self.running, self._partial = run_main, b""
        self._wants_hard_reset = False

    def _supervise(self):
        while True:
            self._relay()
            self._process.wait()
            self._process.stdout.close()
            self._control.close()
            if not self._powered or (self._process.returncode and not self._wants_hard_reset):
                self._take_in(b'["stopped", {}]\n')
                return
            if self._wants_hard_reset:
                self._reset_circuit()
                self._start(run_main=True)
                self._take_in(b'["restarted", {}]\n')  # This wakes whoever waits for it to be running.
            else:
                self._soft_reset()
            if not self._powered:
                self._process.kill()

    def _reset_circuit(self):
        grounded, self.circuit = self.circuit.grounded, circuit.Circuit(self.circuit.serial_number)
        self.circuit.grounded = grounded

    def _soft_reset(self):
        """The unix port exits where a Pico soft-resets. In raw mode a Pico then skips main.py."""
        raw = self.console.rfind(RAW_BANNER) > self.console.rfind(FRIENDLY_BANNER)
        self.circuit.pulse_us = [0] * circuit.GPIOS
        if raw:
            os.write(self._wire[1], b"\x01")
        self._start(run_main=not raw)
        self._to_pc(b"MPY: soft reboot\r\n")

    def _relay(self):
        output = self._process.stdout.fileno()
        while True:
            ready = select.select([self._control, output, self._master], [], [])[0]
            if self._control in ready and (news := self._receive()):
                self._take_in(news)
            elif output in ready:
                if not (content := os.read(output, 4096)):
                    return
                self._to_pc(content)
            elif self._master in ready:
                os.write(self._wire[1], os.read(self._master, 4096))

    def _receive(self):
        try:
            return self._control.recv(1 << 16)
        except ConnectionResetError:
            return b""

    def _to_pc(self, content):
        banner = max(self.console.rfind(RAW_BANNER), self.console.rfind(FRIENDLY_BANNER))
        if len(self.console) > 20_000:
            self.console = self.console[banner : banner + len(RAW_BANNER)] + self.console[-2000:]
        self.console += content
        while content and select.select([], [self._master], [], 1)[1]:  # Dropped if nobody reads.
            content = content[os.write(self._master, content) :]

    def _take_in(self, news):
        *lines, self._partial = (self._partial + news).split(b"\n")
        with self._news:
            for line in lines:
                event, facts = json.loads(line)
                self.events.append((event, facts))
                vars(self.circuit).update({name: facts[name] for name in vars(self.circuit) if name in facts})
                if event == "ds3231":
                    self.state["ds3231"] = facts["registers"]
                self.watchdog = facts.get("watchdog", self.watchdog)
                if event == "reset":
                    self._wants_hard_reset = True
                    self.watchdog = {**self.watchdog, "running": False, "reason": 2}
                if event == "watchdog fired":
                    self._wants_hard_reset = True
                    self._process.kill()
                self.done = facts if event == "done" else self.done
                self.running = self.running and event != "stopped"
            self._news.notify_all()
