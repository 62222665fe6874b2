"""An SSD1306 as its data sheet describes it. Runs on MicroPython and on CPython."""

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
            elif command in (0xAE, 0xAF):
                self.on = command == 0xAF
            elif 0xB0 <= command <= 0xB7:
                self.page = command & 7
            elif command < 0x10:
                self.column = self.column & 0xF0 | command
            elif command < 0x20:
                self.column = self.column & 0x0F | (command & 0x0F) << 4
            at += 1 + ARGUMENTS.get(command, 0)
