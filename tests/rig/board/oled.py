"""An SSD1306 and an SH1106, as their data sheets describe them. This runs on MicroPython and on CPython."""

WIDTH, PAGES = 128, 8
ARGUMENTS = {
    0x20: 1,
    0x21: 2,
    0x22: 2,
    0x81: 1,
    0x8D: 1,
    0xA8: 1,
    0xD3: 1,
    0xD5: 1,
    0xD9: 1,
    0xDA: 1,
    0xDB: 1,
}


class Ssd1306:
    def __init__(self):
        self.memory = bytearray(b"\xa5" * (WIDTH * PAGES))  # noise, until it is drawn over
        self.on = self.charge_pump = False
        self.page = self.column = 0

    def visible(self):
        return bytes(self.memory) if self.on and self.charge_pump else bytes(len(self.memory))

    def write(self, packet):
        if packet[0] == 0x40:
            start = self.page * WIDTH + self.column
            assert self.column + len(packet) - 1 <= WIDTH
            self.memory[start : start + len(packet) - 1] = packet[1:]
            self.column = (self.column + len(packet) - 1) % WIDTH
            return
        at = 1
        while at < len(packet):
            command = packet[at]
            if command == 0x8D:
                self.charge_pump = packet[at + 1] == 0x14
            _obey(self, command)
            at += 1 + ARGUMENTS.get(command, 0)

    def status(self):
        return bytes([0x03 if self.on else 0x43])


class Sh1106:
    """It has 132 columns, of which the panel shows 2 to 129, and neither 0x20 nor 0x8D is a command."""

    COLUMNS = WIDTH + 4

    def __init__(self):
        self.memory = bytearray(b"\xa5" * (self.COLUMNS * PAGES))
        self.on = False
        self.page = self.column = 0

    def visible(self):
        rows = [self.memory[page * self.COLUMNS + 2 :][:WIDTH] for page in range(PAGES)]
        return b"".join(bytes(row) for row in rows) if self.on else bytes(WIDTH * PAGES)

    def write(self, packet):
        if packet[0] == 0x40:
            start = self.page * self.COLUMNS + self.column
            assert self.column + len(packet) - 1 <= self.COLUMNS
            self.memory[start : start + len(packet) - 1] = packet[1:]
            self.column += len(packet) - 1
            return
        at = 1
        while at < len(packet):
            _obey(self, packet[at])
            at += 2 if packet[at] in (0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB) else 1

    def status(self):
        return bytes([0x08 if self.on else 0x48])


def _obey(display, command):
    """The commands that both chips share."""
    if command in (0xAE, 0xAF):
        display.on = command == 0xAF
    elif 0xB0 <= command <= 0xB7:
        display.page = command & 7
    elif command < 0x10:
        display.column = display.column & 0xF0 | command
    elif command < 0x20:
        display.column = display.column & 0x0F | (command & 0x0F) << 4
