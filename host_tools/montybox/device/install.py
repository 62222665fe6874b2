"""Put the firmware on a Pico. Cut off at any moment, it leaves the old firmware or the new, never a mix."""

import hashlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from montybox.device import firmware
from montybox.device.firmware import MAIN, MAIN_CODE, PACKAGE
from montybox.device.pico import Pico
from montybox.protocols import Track
from montybox_fw.core.memory import CRASH_FILE

BOOT = "boot.py"
STAGING = "montybox_new"
# MicroPython looks here when there is no PACKAGE, so the old firmware runs until the new one is in place.
FALLBACK = f"lib/{PACKAGE}"


def installed_folder(pico: Pico) -> str | None:
    return next((folder for folder in (PACKAGE, FALLBACK) if pico.exists(folder)), None)


def is_current(pico: Pico) -> bool:
    """Whether the Pico holds this package's firmware, precompiled or copied by hand as source."""
    sources = firmware.sources()
    # MicroPython prefers a module's source to its precompiled file.
    by_hand = any(pico.exists(f"{PACKAGE}/{path}") for path in sources)
    contents = sources if by_hand else _wanted(pico)
    return _is_our_main(pico.read(MAIN)) and all(
        _holds(pico, f"{PACKAGE}/{path}", content) for path, content in contents.items()
    )


def save_other_programs(pico: Pico, folder: Path) -> Iterator[tuple[str, Path]]:
    """Copy to the PC each start-up file that is someone else's work, since `install` removes them."""
    for name in (BOOT, MAIN):
        program = pico.read(name)
        if program and not _is_our_main(program):
            # Named by its content, so that it never overwrites another.
            copy = folder / f"{Path(name).stem}-from-pico-{hashlib.sha256(program).hexdigest()[:8]}.py"
            copy.write_bytes(program)
            yield name, copy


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
    pico.remove(BOOT)
    pico.remove(FALLBACK)
    pico.remove(CRASH_FILE)  # Those crashes were the old firmware's.


def _wanted(pico: Pico) -> dict[str, bytes]:
    pico.run("import sys")
    return firmware.files_for(pico.ask("getattr(sys.implementation, '_mpy', 0) & 0xFF"))


def _is_our_main(main: bytes | None) -> bool:
    return (main or b"").split() == MAIN_CODE.split()  # Git on Windows may have changed its line ends.


def _holds(pico: Pico, path: str, content: bytes) -> bool:
    return pico.exists(path) and pico.digest(path) == hashlib.sha256(content).digest()
