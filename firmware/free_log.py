"""Deletes the log's finished files, each only if the computer has an exact copy. See docs/mpremote.md.

`mpremote run` runs this on the Pico, after `mpremote mount` has lent it the folder that holds the copies.
It is never installed, and needs no firmware, so it also works on a box that is too full to update.
"""

import os

SHELVES = ("/log/packed", "/log/old")  # The box never adds to a file that it has moved here.
COMPUTER = "/remote"
PIECE_BYTES = 256  # mpremote can lose bytes of a longer piece.


def files_on(shelf: str) -> list[str]:
    try:
        return [shelf + "/" + name for name in sorted(os.listdir(shelf)) if name[-4:] in (".csv", ".bin")]
    except OSError:
        return []


def has_exact_copy(path: str) -> bool:
    try:
        with open(path, "rb") as original, open(COMPUTER + path, "rb") as copy:
            while piece := original.read(PIECE_BYTES):
                if copy.read(PIECE_BYTES) != piece:
                    return False
            return not copy.read(1)
    except OSError:
        return False


def free_log() -> None:
    paths = [path for shelf in SHELVES for path in files_on(shelf)]
    if not paths:
        print("The log has no finished file, so there is nothing to free.")
    for path in paths:
        if has_exact_copy(path):
            os.remove(path)
            print("Freed", path)
        else:
            print("Kept", path, "because this folder has no exact copy of it. Copy the log again.")


free_log()
