"""The live feed: the PC sends one byte, and the box answers with one checksummed line."""

import json

from . import record

VERSION = 1
# Harmless if it reaches the REPL of a stopped box.
REQUEST = b"?"
# An order is this and one more byte: a button's digit, or PAUSE. Stray bytes from other programs do not spell
# it.
ORDER = b"#mb"
PAUSE = b"p"
# The box starts no new round for this long, so that a PC can stop it with none under way.
PAUSE_MS = 3000
# This order goes on with a round's number and a newline. It says that a PC holds every round up to that one.
HELD = b"h"
LONGEST_ORDER = 12


def held_order(seq: int) -> bytes:
    return HELD + str(seq).encode() + b"\n"


def encode(status: "dict[str, object]") -> bytes:
    status["feed"] = VERSION
    # The first newline ends any line that an earlier reader left unfinished.
    return ("\n" + record.seal(json.dumps(status, separators=(",", ":"))) + "\n").encode()
