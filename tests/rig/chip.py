"""The emulated chip: a stock MicroPython UF2 on rp2040py, with its USB port on a loopback socket."""

import socket
import threading
from collections import deque
from contextlib import closing

from rp2040py.boards import BoardSpec
from rp2040py.device.base_device import BaseDevice, ResetCause
from rp2040py.execute_batch import execute_batch
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.memory_map import FLASH_START_ADDRESS

from montybox.device.pico import Pico
from montybox.virtual.circuit import Circuit
from montybox.virtual.panel import Panel
from tests.rig import pins
from tests.rig.board.oled import Ssd1306
from tests.rig.player import wait_for

FLASH_BYTES = 2 * 2**20
USB_FIFO_BYTES = 512
DISPLAY_ADDRESS = 0x3C


class Chip(Panel):
    """Time passes in `run`, and inside `with chip.serving()`, for a command that talks to it."""

    def __init__(self, uf2):
        self.device = BaseDevice(board=BoardSpec(image=uf2))
        self.mcu = self.device.mcu
        self.mcu.core.pc = FLASH_START_ADDRESS
        self.circuit = Circuit("")
        self.display = Ssd1306()
        self.pulses = []  # gpio, time of the rising edge in ms, width in microseconds
        self.lamp_changes = []  # time in ms, lamps
        self.from_board = bytearray()
        self.to_board = deque()
        self.device.cdc.on_serial_data = self.from_board.extend
        self._rose_at = {}
        for gpio in pins.SERVOS + pins.LAMPS:
            self.mcu.gpio[gpio].add_listener(lambda state, _, gpio=gpio: self._edge(gpio, state))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.setblocking(False)
        self.port = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"
        self._fit_display()

    @property
    def ms(self):
        return self.mcu.clock.nanos / 1e6

    def close(self):
        self._listener.close()

    def power_cycle(self):
        self.device.hard_reset(cause=ResetCause.POWER_ON)
        self.circuit = Circuit("")

    def put_files(self, image):
        """Far quicker than `flash`. MicroPython keeps them at the end of the flash. The chip starts again."""
        content = image.path.read_bytes()
        self.mcu.flash[FLASH_BYTES - len(content) : FLASH_BYTES] = content
        self.power_cycle()

    def run(self, ms):
        for gpio in pins.BUTTONS:
            self.mcu.gpio[gpio].set_input_value(gpio not in self.circuit.grounded)
        simulator = self.device.simulator
        simulator.stopped = False
        self.mcu.clock.create_alarm(simulator.stop).schedule(ms * 1e6)
        while not simulator.stopped:
            while self.to_board and self.device.cdc.tx_fifo.item_count < USB_FIFO_BYTES:
                self.device.cdc.send_serial_byte(self.to_board.popleft())
            execute_batch(simulator, 1)

    def wait_until_ready(self):
        """The time that it took."""
        return wait_for(self, lambda: any(self.lamps()), 5000, 10)

    def talk(self, work):
        """Stop the game, and give `work` the link."""

        def stop_and_work():
            with closing(Pico(self.port)) as link:
                link.stop()
                return work(link)

        return self.serve(stop_and_work)

    def serve(self, work):
        """Run `work`, which may open `port`, while the chip runs."""
        outcome = []
        worker = threading.Thread(target=lambda: outcome.append(work()))
        worker.start()
        client = None
        while worker.is_alive():
            client = self._relay(client)
            self.run(0.5)
        if client:
            client.close()
        return outcome[0]

    def _relay(self, client):
        try:
            if not client:
                client = self._listener.accept()[0]
                client.setblocking(False)
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self.from_board.clear()
            del self.from_board[: client.send(self.from_board)]
            if received := client.recv(4096):
                self.to_board.extend(received)
                return client
        except BlockingIOError:
            return client
        except ConnectionError:
            pass
        client.close()
        return None

    def _edge(self, gpio, state):
        high = state == GPIOPinState.HIGH
        if gpio in pins.LAMPS:
            self.circuit.levels[gpio] = int(high)
            self.lamp_changes.append((self.ms, self.lamps()))
        elif high:
            self._rose_at[gpio] = self.ms
        elif gpio in self._rose_at:
            rose_at = self._rose_at.pop(gpio)
            width_us = (self.ms - rose_at) * 1000
            self.pulses.append((gpio, rose_at, width_us))
            self.circuit.last_pulse_us[gpio] = round(width_us / 2) * 2

    def _fit_display(self):
        bus, packet = self.mcu.i2c[pins.DISPLAY_I2C], bytearray()
        byte_time = self.mcu.clock.create_alarm(lambda: bus.complete_write(True))

        def on_write_byte(byte):
            packet.append(byte)
            byte_time.schedule(9 * 1e9 / 400_000)

        def on_stop():
            if packet[1:]:
                self.display.write(packet)
            packet.clear()
            bus.complete_stop()

        bus.on_connect = lambda address, _: bus.complete_connect(address == DISPLAY_ADDRESS)
        bus.on_read_byte = lambda _: bus.complete_read(self.display.status()[0])
        bus.on_write_byte, bus.on_stop = on_write_byte, on_stop
