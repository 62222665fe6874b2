"""Checks that the game fits as source, and then deletes any packed one. See docs/mpremote.md.

`mpremote run` runs this on the Pico before `mip`, which would fill the flash and leave the log no room.
An error here keeps mpremote from going on.
"""

import os

PACKAGE = "/montybox_fw"
OF_A_PACK = ("modules.pack", "__init__.mpy", "stamp.txt")  # as `montybox flash` left them
IS_A_FOLDER = 0x4000
BLOCK_BYTES = 4096
BLOCKS_OF_A_FOLDER = 4  # It has two, which statvfs counts twice.
# The source, what the firmware keeps free, and a day's rounds. A test keeps this in step with them.
NEEDED_BLOCKS = 128


def blocks_of(folder: str) -> int:
    try:
        entries = list(os.ilistdir(folder))
    except OSError:
        return 0
    files = sum((entry[3] + BLOCK_BYTES - 1) // BLOCK_BYTES for entry in entries)
    subfolders = [folder + "/" + entry[0] for entry in entries if entry[1] == IS_A_FOLDER]
    return files + BLOCKS_OF_A_FOLDER + sum(blocks_of(each) for each in subfolders)


def make_way() -> None:
    blocks, free_blocks = os.statvfs("/")[2:4]
    # On a full flash, the count of free blocks can wrap round.
    if (free_blocks if 0 <= free_blocks <= blocks else 0) + blocks_of(PACKAGE) < NEEDED_BLOCKS:
        raise OSError(
            "The box has too little room, and is unchanged. Fetch the log and free its space first."
        )
    for name in OF_A_PACK:
        try:
            os.remove(PACKAGE + "/" + name)
        except OSError:
            pass


make_way()
