"""A Pico in BOOTSEL mode, which shows up as a drive and installs any UF2 file that is copied on to it."""

import errno
import os
import string
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from montybox.errors import MontyboxError
from montybox.languages.messages import lazy_gettext

RP2040, RP2350 = "RP2040", "RP2350"
CHIP_OF_DRIVE = {"RPI-RP2": RP2040, "RP2350": RP2350}
MOUNT_FOLDERS = ("/Volumes", "/media", "/media/*", "/run/media/*")
_REMOVABLE = 2  # Windows' number for that type of drive
_PIECE_BYTES = 2**16


class Drive(NamedTuple):
    folder: Path
    chip: str


def find_drives() -> list[Drive]:
    drives = [drive_at(folder) for folder in _candidates()]
    return [drive for drive in drives if drive]


def drive_at(folder: Path) -> Drive | None:
    with suppress(OSError):
        about = (folder / "INFO_UF2.TXT").read_text("ascii", "replace")
        for name, chip in CHIP_OF_DRIVE.items():
            if name in about:
                return Drive(folder, chip)
    return None


def copy_to(drive: Drive, uf2: bytes) -> None:
    written = 0
    try:
        with open(drive.folder / "micropython.uf2", "wb", buffering=0) as file:
            while written < len(uf2):
                written += file.write(uf2[written : written + _PIECE_BYTES])
            os.fsync(file.fileno())
    except OSError as error:
        if not written and error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise MontyboxError(
                lazy_gettext(
                    "This computer may not write to {folder}. Schools often block USB drives. Ask whoever "
                    "looks after it, or flash the Pico once on another computer. Updates need no drive.",
                    folder=drive.folder,
                )
            ) from error
        # The Pico restarts as soon as it has the last block, so the drive may vanish before the file is
        # closed.
        if written < len(uf2):
            raise MontyboxError(
                lazy_gettext(
                    "Cannot copy MicroPython to {folder}: {strerror}. Hold BOOTSEL while you plug the "
                    "Pico in again, and repeat this.",
                    folder=drive.folder,
                    strerror=error.strerror,
                )
            ) from error


def _candidates() -> list[Path]:
    if sys.platform == "win32":
        # Opening a network drive that is disconnected takes half a minute, and asking its type does not.
        roots = [f"{letter}:/" for letter in string.ascii_uppercase if letter not in "AB"]  # floppies
        return [Path(root) for root in roots if _drive_type(root) == _REMOVABLE]
    folders = []
    for mount_folder in MOUNT_FOLDERS:
        for name in CHIP_OF_DRIVE:
            # A second drive of the same name gets a number after it.
            folders += sorted(Path("/").glob(f"{mount_folder.lstrip('/')}/{name}*"))
    return folders


def _drive_type(root: str) -> int:
    import ctypes

    return int(getattr(ctypes, "windll").kernel32.GetDriveTypeW(root.replace("/", "\\")))  # noqa: B009
