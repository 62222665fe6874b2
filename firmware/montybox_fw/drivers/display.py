"""An optional 128x64 SSD1306 or SH1106. One row goes out in a step, so drawing never holds up a button."""

from .. import words
from ..engine.layout import LETTER, UPPER_HALF, WHOLE, WIDTH
from ..engine.screens import COLUMNS, ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from framebuf import FrameBuffer
    from machine import I2C

    from ..engine.layout import Piece, Row

ADDRESSES = (0x3C, 0x3D)
# A display that lost power says nothing of it, so it is set up and redrawn this often.
REFRESH_MS = 3000
SET_UP = bytes(
    (0x00,)  # commands follow
    + (0xA8, 63, 0xD3, 0, 0x40, 0xDA, 0x12)  # 64 lines, no offset
    + (0xA1, 0xC8)  # header pins at the top
    + (0x20, 0x02)  # page addressing
    + (0x8D, 0x14, 0xA4, 0xA6, 0xAF)  # charge pump, show the memory, on
)
# An SH1106 has 132 columns of memory, and shows the middle 128. It ignores the commands that it lacks.
SH1106_MARGIN = 2
TURN_OFF = b"\x00\xae"
# For half of a column of pixels, the whole column that has each of them twice.
_DOUBLED = b"\x00\x03\x0c\x0f\x30\x33\x3c\x3f\xc0\xc3\xcc\xcf\xf0\xf3\xfc\xff"


class Display:
    def __init__(
        self,
        i2c: "I2C | None",
        canvas: "Callable[[memoryview, int, int], FrameBuffer]",
        kind: object = "auto",
    ) -> None:
        self._i2c = i2c
        self._kind = kind
        self._margin = 0
        self._small_type = bytearray(WIDTH)
        self._canvas = canvas(memoryview(self._small_type), WIDTH, LETTER)
        self._drawn: list[Row | None] = []
        self._address = 0
        self._age_ms = REFRESH_MS

    def step(self, elapsed_ms: int, rows: "list[Row]") -> None:
        self._age_ms += elapsed_ms
        if self._age_ms >= REFRESH_MS:
            self.set_up()
        elif self._address and self._drawn != rows:
            index = 0
            while self._drawn[index] == rows[index]:
                index += 1
            self._draw(index, rows[index])

    def set_up(self) -> bool:
        self._age_ms = 0
        self._drawn = [None] * ROWS
        for address in ADDRESSES:
            self._address = address
            if self._send(SET_UP):
                self._margin = SH1106_MARGIN if self._is_sh1106() else 0
                return True
        return False

    def turn_off(self) -> None:
        self._send(TURN_OFF)

    def _is_sh1106(self) -> bool:
        """Its status byte ends in three zero bits, and an SSD1306's does not."""
        if self._kind != "auto":
            return self._kind == "sh1106"
        try:
            return self._i2c is not None and not self._i2c.readfrom_mem(self._address, 0, 1)[0] & 7
        except OSError:
            return False

    def _draw(self, index: int, row: "Row") -> None:
        packet = bytearray(1 + WIDTH)
        packet[0] = 0x40  # pixels follow
        for piece in row:
            columns = self._columns_of(piece)
            packet[1 + piece[0] : 1 + piece[0] + len(columns)] = columns
        if self._send(bytes((0x00, 0xB0 + index, self._margin, 0x10))) and self._send(packet):
            self._drawn[index] = row

    def _columns_of(self, piece: "Piece") -> "bytes | bytearray":
        _, text, width, part = piece
        text = text[:COLUMNS]
        self._write(text)
        columns = self._small_type[: LETTER * len(text)]
        if part == WHOLE:
            return columns
        shift = 0 if part == UPPER_HALF else 4
        tall = [_DOUBLED[column >> shift & 15] for column in columns]
        return bytes(tall if width == 1 else [column for column in tall for _ in (1, 2)])

    def _write(self, text: str) -> None:
        """MicroPython's font is ASCII. The pixels of other letters come with the language."""
        self._canvas.fill(0)
        if len(text) == len(text.encode()):
            self._canvas.text(text, 0, 0)
            return
        for place, letter in enumerate(text):
            if letter in words.letters:
                self._small_type[LETTER * place : LETTER * (place + 1)] = words.letters[letter]
            else:
                self._canvas.text(letter, LETTER * place, 0)

    def _send(self, packet: "bytes | bytearray") -> bool:
        try:
            if not self._i2c:
                self._address = 0
            elif self._address:
                self._i2c.writeto(self._address, packet)
        except OSError:
            self._address = 0
        return self._address != 0
