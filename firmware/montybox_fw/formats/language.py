"""The display's words in one language. A PC writes the file, and with none the box speaks English."""

import json
from binascii import hexlify, unhexlify

from . import record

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

    def translate(self, text: str) -> str:
        return self.words.get(text, text)

    def text(self) -> bytes:
        letters = {letter: hexlify(pixels).decode() for letter, pixels in self.letters.items()}
        stored = {"version": VERSION, "code": self.code, "words": self.words, "letters": letters}
        return record.seal(json.dumps(stored)).encode()
