"""The display's words in one language. A PC writes the file, and with none the box speaks English."""

import json
from binascii import crc32, hexlify, unhexlify

from . import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

VERSION = 1
FILE = "language.txt"
LONGEST_FILE = 4096
ENGLISH = "en"


class Language:
    """A damaged file, or one from a newer Montybox, is read as English."""

    def __init__(self, text: "bytes | None" = None) -> None:
        stored, self.too_new = record.read_sealed(text, VERSION)
        self.code: str = stored.get("code", ENGLISH)
        self.words: dict[str, str] = stored.get("words", {})
        # Eight columns for each letter that ASCII lacks, with the top pixel in the lowest bit.
        self.letters = {letter: unhexlify(pixels) for letter, pixels in stored.get("letters", {}).items()}

    def translator(self) -> "Callable[[str], str]":
        """It keeps only a number for each English text, which saves 3 kB of the heap."""
        by_number = {_number_of(english): text for english, text in self.words.items()}
        return lambda english: by_number.get(_number_of(english), english)

    def text(self) -> bytes:
        letters = {letter: hexlify(pixels).decode() for letter, pixels in self.letters.items()}
        stored = {"version": VERSION, "code": self.code, "words": self.words, "letters": letters}
        return record.seal(json.dumps(stored)).encode()


def _number_of(text: str) -> int:
    return int(crc32(text.encode())) >> 2  # One of 30 bits takes no heap.
