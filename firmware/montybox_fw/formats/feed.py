"""The live feed: the PC sends one byte, and the box answers with one checksummed line."""

import json

from . import record

VERSION = 1
# Harmless if it reaches the REPL of a stopped box.
REQUEST = b"?"


def encode(status: "dict[str, object]") -> bytes:
    status["feed"] = VERSION
    # The first newline ends any line that an earlier reader left unfinished.
    return ("\n" + record.seal(json.dumps(status)) + "\n").encode()
