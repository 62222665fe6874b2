"""Read the text back from a display's pixels, by MicroPython's own font."""

import subprocess
from functools import cache

from montybox.languages.display import letters
from tests.rig.unix_port import find_micropython

WIDTH, ROWS = 128, 8
_PRINT_FONT = """
import framebuf
for code in range(33, 127):
    glyph = bytearray(8)
    framebuf.FrameBuffer(glyph, 8, 8, framebuf.MONO_VLSB).text(chr(code), 0, 0)
    print(glyph.hex())
"""


def read_screen(pixels):
    """Eight rows. Large type stands in the upper of its two, and a gap of any size is one space."""
    rows = [""] * ROWS
    ends = [0] * ROWS
    for row, start, end, _, letter in read_letters(pixels):
        rows[row] += (" " if rows[row] and start - ends[row] >= 6 else "") + letter
        ends[row] = end
    return rows


def read_letters(pixels):
    """Each one's row, first and last column, height in rows, and itself. Pixels that are no letter are ?."""
    rows = [bytearray(pixels[start : start + WIDTH]) for start in range(0, len(pixels), WIDTH)]
    for row in range(ROWS):
        start = 0
        while start < WIDTH:
            width, height, letter = _letter_at(rows[row : row + 2], start)
            if letter:
                yield row, start, start + width, height, letter
            for part in rows[row : row + height]:
                part[start : start + width] = bytes(width)
            start += width


def _letter_at(rows, start):
    for width, height in ((16, 2), (8, 2), (8, 1)):
        if letter := _font().get(tuple(bytes(row[start : start + width]) for row in rows[:height])):
            return width, height, letter
    return 1, 1, "?" if rows[0][start] else ""


@cache
def _font():
    """By a letter's pixels in each row, for each size."""
    glyphs = subprocess.run(
        [find_micropython(), "-c", _PRINT_FONT], capture_output=True, text=True, check=True
    )
    plain = {chr(code): bytes.fromhex(glyph) for code, glyph in enumerate(glyphs.stdout.split(), start=33)}
    font = {}
    for letter, columns in (letters() | plain).items():
        tall = [int("".join(2 * bit for bit in f"{column:08b}"), 2) for column in columns]
        font[(columns,)] = letter
        for each in (tall, [column for column in tall for _ in range(2)]):
            font[bytes(column & 255 for column in each), bytes(column >> 8 for column in each)] = letter
    return font
