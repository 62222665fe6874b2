"""Make room on a box for new firmware, beside the one that it runs."""

from collections.abc import Mapping
from math import ceil
from pathlib import PurePosixPath

from montybox.archive.box.log import BoxLog
from montybox.device.firmware import PACK
from montybox.device.pico import BoardError, Pico
from montybox.device.pico_files import PicoFiles
from montybox.errors import MontyboxError
from montybox.languages.messages import lazy_gettext
from montybox_fw.drivers.shelf import BLOCK_BYTES, RESERVED_BYTES, free_bytes_in

# littlefs keeps a few bytes of each block for itself, and gives each folder two blocks.
_HELD_BY_A_BLOCK = BLOCK_BYTES - 8
_BLOCKS_OF_A_FOLDER = 2


def make_room(pico: Pico, log: BoxLog, contents: Mapping[str, bytes]) -> None:
    """Delete the oldest pulled segments, as the box itself does. It refuses source that cannot fit."""
    try:
        free_bytes = free_bytes_in(pico.ask("os.statvfs('/')", first="import os"))
    except BoardError:  # littlefs cannot count while a file has a dead block, which the flash will remove.
        return
    needed_bytes = _bytes_taken_by(contents)
    # Source outgrows the pack that it replaces, and without its reserve the box would log nothing.
    is_source = PACK not in contents
    if is_source:
        needed_bytes += RESERVED_BYTES
    lacking_bytes = needed_bytes - free_bytes
    to_delete = []
    for file in log.pulled():
        if lacking_bytes > 0:
            to_delete.append(file)
            lacking_bytes -= file.size
    if is_source and lacking_bytes > 0:  # The count errs on the safe side, so a pack is always tried.
        raise MontyboxError(
            lazy_gettext(
                "The box lacks {kilobytes} kB of room for this firmware, and keeps the one that it has. "
                "Pull its plays, or remove any files that are not Montybox's.",
                kilobytes=ceil(lacking_bytes / 1000),
            ),
            "Run `montybox pull`. Without --source and --from, `montybox flash` needs far less room.",
        )
    for file in to_delete:
        PicoFiles(pico).remove(file.path)


def _bytes_taken_by(contents: Mapping[str, bytes]) -> int:
    """At most, as a new folder in the flash."""
    folders = {folder for path in contents for folder in PurePosixPath(path).parents}
    blocks = sum(ceil(len(content) / _HELD_BY_A_BLOCK) for content in contents.values())
    return (blocks + _BLOCKS_OF_A_FOLDER * len(folders)) * BLOCK_BYTES
