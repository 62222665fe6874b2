"""Put the firmware on a Pico. Cut off at any moment, it leaves the old firmware or the new, never a mix."""

import hashlib
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from montybox.archive.box.files import Track, salvage
from montybox.device import firmware
from montybox.device.firmware import MAIN, PACKAGE
from montybox.device.pico import BoardError, Pico
from montybox.device.pico_files import PicoFiles
from montybox.device.settings import is_foreign
from montybox.device.source_folder import starts_the_game
from montybox.errors import MontyboxError
from montybox.languages.messages import lazy_gettext
from montybox_fw.formats import memory, record, settings, wiring

BOOT = "boot.py"
STAGING = "montybox_new"
# MicroPython looks here when there is no PACKAGE, so the old firmware runs until the new one is in place.
FALLBACK = f"lib/{PACKAGE}"
# Imports the package in a folder as the firmware, and keeps any traceback.
_LOAD = """
import io, sys
trace = io.StringIO()
try:
    sys.modules["montybox_fw"] = __import__({!r})
    import montybox_fw.loop
except Exception as error:
    sys.print_exception(error, trace)
"""


def is_installed(files: PicoFiles) -> bool:
    """Whether the Pico holds a Montybox firmware of any age."""
    return files.is_folder(PACKAGE) or files.is_folder(FALLBACK)


def firmware_folders(files: PicoFiles) -> list[str]:
    """Those that a flash replaces. The first is the one that runs."""
    return [folder for folder in (PACKAGE, FALLBACK) if files.is_folder(folder)]


def fault_in_loading(pico: Pico, package: str = PACKAGE) -> str:
    """Where and why importing a firmware fails, or "" if it does not."""
    pico.forget()
    pico.run(_LOAD.format(package))
    trace: str = pico.ask("trace.getvalue()")
    pico.forget()
    last_place_and_error = " ".join(line.strip() for line in trace.splitlines()[-2:])
    return last_place_and_error.replace(f"{package}/", "")


def clear_the_way(files: PicoFiles, folder: Path) -> Iterator[tuple[str, Path]]:
    """Move to this computer each file that would stop the game, and give its path and where it went.

    Those are other projects' files under the names that Montybox uses, and any file with a dead block.
    """
    dead = files.with_dead_blocks()
    if any(record.parse_segment_name(PurePosixPath(path).name) for path in dead):
        raise MontyboxError(
            lazy_gettext(
                "A block of the box's log has failed. Pull the box first, which saves the rest and mends it."
            ),
            "Run `montybox pull`, then `montybox flash`.",
        )
    foreign = [path for path in _foreign_files(files) if path not in dead]
    for path in dead + foreign:
        is_firmware = path.startswith((f"{PACKAGE}/", f"{FALLBACK}/", f"{STAGING}/"))
        if not is_firmware:
            yield path, _save_copy(files, path, folder)
        # With no wiring file, even for a moment, the box could drive the standard pins.
        if path == wiring.FILE:
            files.replace(path, b"damaged")
        else:
            files.remove(path)


def remove_leftovers(files: PicoFiles) -> None:
    """Those of a flash that was cut short."""
    files.remove(STAGING)
    if files.exists(PACKAGE):  # Otherwise FALLBACK is the only firmware.
        files.remove(FALLBACK)


def install(pico: Pico, contents: Mapping[str, bytes], main: bytes, track: Track = iter) -> None:
    """Copy and verify everything aside, then swap it in with renames, each of which is atomic."""
    files = PicoFiles(pico)
    try:
        _copy_aside(files, contents, track)
        if firmware.PACK not in contents and (fault := fault_in_loading(pico, STAGING)):
            raise BoardError(
                lazy_gettext(
                    "The box cannot load this firmware, and keeps the one that it has: {fault}", fault=fault
                )
            )
    except BoardError:
        files.remove(STAGING)  # The log needs its room.
        raise
    if files.exists(PACKAGE):
        files.make_folder("lib")
        files.rename(PACKAGE, FALLBACK)
    files.rename(STAGING, PACKAGE)
    files.replace(MAIN, main)
    files.remove(BOOT)
    files.remove(FALLBACK)
    files.remove(memory.CRASH_FILE)  # Those crashes were the old firmware's.


def _copy_aside(files: PicoFiles, contents: Mapping[str, bytes], track: Track) -> None:
    for folder in sorted({folder for path in contents for folder in PurePosixPath(path).parents}):
        files.make_folder(str(STAGING / folder))
    # The progress is shown through the one large file of a pack, or else from file to file.
    for path in contents if firmware.PACK in contents else track(list(contents)):
        files.write(f"{STAGING}/{path}", contents[path], track if path == firmware.PACK else iter)


def _save_copy(files: PicoFiles, path: str, folder: Path) -> Path:
    """The copy is named by its content, so that it never overwrites another."""
    content = salvage(files, path) or b""
    name = PurePosixPath(path)
    copy = folder / f"{name.stem}-from-pico-{hashlib.sha256(content).hexdigest()[:8]}{name.suffix}"
    copy.write_bytes(content)
    return copy


def _foreign_files(files: PicoFiles) -> Iterator[str]:
    for folder_name in (record.FOLDER, record.SHELF, "lib", PACKAGE):
        if files.is_file(folder_name):
            yield folder_name
    is_first_flash = not is_installed(files)
    if salvage(files, BOOT):
        yield BOOT
    main = salvage(files, MAIN)
    # One that was edited to start an installed game in some other way is saved with the firmware.
    if main and not firmware.is_our_main(main) and (is_first_flash or not starts_the_game(main)):
        yield MAIN

    # Where Montybox has never been, a file that it cannot read is not one of its own that got damaged.
    text = salvage(files, settings.FILE)
    if text and (is_foreign(text) or (is_first_flash and _reads_as_damaged_settings(text))):
        yield settings.FILE
    if is_first_flash:
        text = salvage(files, memory.FILE)
        if text and _reads_as_empty_memory(text):
            yield memory.FILE
        if files.is_file(memory.CRASH_FILE):
            yield memory.CRASH_FILE


def _reads_as_damaged_settings(text: bytes) -> bool:
    """A file that has wiring in it by mistake stays, since it keeps the box off the standard pins."""
    return bool(settings.Settings(text).faults) and not wiring.Wiring(None, text).faults


def _reads_as_empty_memory(text: bytes) -> bool:
    return memory.Memory(text).text() == memory.Memory().text()
