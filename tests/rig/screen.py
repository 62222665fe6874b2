"""Read the text back from a display's pixels, by MicroPython's own font."""

import subprocess
from functools import cache

from montybox.languages.display import letters
from tests.rig.unix_port import find_micropython

_PRINT_FONT = """
import framebuf
for code in range(32, 127):
    glyph = bytearray(8)
    framebuf.FrameBuffer(glyph, 8, 8, framebuf.MONO_VLSB).text(chr(code), 0, 0)
    print(glyph.hex())
"""


def read_screen(pixels):
    """Eight rows. A cell that is no letter is part of a bar: # where filled, and - where not."""
    cells = [pixels[start : start + 8] for start in range(0, len(pixels), 8)]
    text = "".join(_font().get(cell) or _bar(cell) for cell in cells)
    return [text[start : start + 16].rstrip() for start in range(0, len(text), 16)]


def _bar(cell):
    return {0x7F: "#", 0x41: "-"}.get(cell[2], "?")


@cache
def _font():
    glyphs = subprocess.run(
        [find_micropython(), "-c", _PRINT_FONT], capture_output=True, text=True, check=True
    )
    font = {bytes.fromhex(glyph): chr(code) for code, glyph in enumerate(glyphs.stdout.split(), start=32)}
    return {pixels: letter for letter, pixels in letters().items()} | font
