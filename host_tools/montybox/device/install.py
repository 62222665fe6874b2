"""Put the firmware on a Pico. Cut off at any moment, it leaves the old firmware or the new, never a mix."""

import hashlib
from pathlib import Path, PurePosixPath

from montybox.device import firmware
from montybox.device.firmware import MAIN, MAIN_CODE, PACKAGE
from montybox.device.pico import Pico
from montybox.plays.collect import Track
from montybox_fw.core.memory import CRASH_FILE

STAGING = "montybox_new"
# MicroPython looks here when there is no PACKAGE, so the old firmware runs until the new one is in place.
FALLBACK = f"lib/{PACKAGE}"


def installed_folder(pico: Pico) -> str | None:
    return next((folder for folder in (PACKAGE, FALLBACK) if pico.exists(folder)), None)


def is_current(pico: Pico) -> bool:
    """Whether the Pico holds this package's firmware, precompiled or copied by hand as source."""
    return _is_our_main(pico.read(MAIN)) and any(
        all(_holds(pico, f"{PACKAGE}/{path}", content) for path, content in contents.items())
        for contents in (_wanted(pico), firmware.sources())
    )


def save_other_main(pico: Pico, folder: Path) -> Path | None:
    """Copy a main.py that is someone else's work to the PC."""
    main = pico.read(MAIN)
    if not main or _is_our_main(main):
        return None
    # Named by its content, so that it never overwrites another.
    copy = folder / f"main-from-pico-{hashlib.sha256(main).hexdigest()[:8]}.py"
    copy.write_bytes(main)
    return copy


def install(pico: Pico, track: Track = iter) -> None:
    """Copy and verify everything aside, then swap it in with renames, each of which is atomic."""
    contents = _wanted(pico)
    pico.remove(STAGING)
    if pico.exists(PACKAGE):
        pico.remove(FALLBACK)
    for folder in sorted({PurePosixPath(STAGING, path).parent for path in contents}):
        pico.make_folder(str(folder))
    for path in track(sorted(contents)):
        pico.write(f"{STAGING}/{path}", contents[path])
    if pico.exists(PACKAGE):
        pico.make_folder("lib")
        pico.rename(PACKAGE, FALLBACK)
    pico.rename(STAGING, PACKAGE)
    pico.replace(MAIN, MAIN_CODE)
    pico.remove(FALLBACK)
    pico.remove(CRASH_FILE)  # Those crashes were the old firmware's.


def _wanted(pico: Pico) -> dict[str, bytes]:
    pico.run("import sys")
    return firmware.files_for(pico.ask("getattr(sys.implementation, '_mpy', 0) & 0xFF"))


def _is_our_main(main: bytes | None) -> bool:
    return (main or b"").split() == MAIN_CODE.split()  # Git on Windows may have changed its line ends.


def _holds(pico: Pico, path: str, content: bytes) -> bool:
    return pico.exists(path) and pico.digest(path) == hashlib.sha256(content).digest()
