"""Find what someone has changed in a Pico's firmware, and save it on this computer."""

import hashlib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files as package_files
from itertools import count
from pathlib import Path

from montybox.archive.box.files import salvage
from montybox.device import firmware
from montybox.device.firmware import INIT, LOADER, MAIN, MAIN_CODE, PACK, PACKAGE, STAMP
from montybox.device.pico_files import PicoFiles
from montybox.device.source_folder import Source, is_clutter, starts_the_game, write_source

RELEASED_FILES = "released_files.txt"  # the fingerprint of each module of each release


@dataclass(frozen=True)
class Installed:
    """The firmware in one folder of a Pico."""

    source: Source  # Where the firmware is packed, these are only the files that lie beside it.
    built: dict[str, bytes | None]  # the digest of each file that a `flash` made, or None if it is unreadable

    @property
    def runs_from_source(self) -> bool:
        """The source's own __init__.py is no loader, so a pack that lies beside it is never used."""
        return INIT in self.source.package or not self.built

    def edited(self) -> list[str]:
        """The files in the package that no release has in this form."""
        ours = firmware.sources()
        return [
            path
            for path, content in self.source.package.items()
            if content != ours.get(path) and fingerprint(path, content) not in _released()
        ]

    def missing(self) -> list[str]:
        return [path for path in firmware.sources() if path not in self.source.package]

    def has_own_main(self) -> bool:
        return not firmware.is_our_main(self.source.main)

    def has_outdated_module(self) -> bool:
        """Whether one is as an earlier release had it, and has changed since."""
        held = self.source.package
        return any(
            path in held and held[path] != content and fingerprint(path, held[path]) in _released()
            for path, content in firmware.sources().items()
        )

    def has_current_pack(self) -> bool:
        made = {path: digest for path, digest in self.built.items() if path != STAMP}
        return self.built.get(STAMP) == hashlib.sha256(firmware.stamp(made)).digest()

    def whole_source(self) -> Source:
        """A pack cannot be turned back into source, so this release's stands in for it."""
        if self.runs_from_source:
            return self.source
        edits = {path: self.source.package[path] for path in self.edited()}
        return Source(firmware.sources() | edits, self.source.main)


def read_installed(files: PicoFiles, folder: str = PACKAGE) -> Installed:
    ours = firmware.sources()
    our_digests = firmware.digests(ours)
    package, built = {}, {}
    for path_on_pico in files.walk(folder):
        path = path_on_pico.removeprefix(f"{folder}/")
        if is_clutter(path):
            continue
        digest = files.digest(path_on_pico)
        if _is_built(path):
            built[path] = digest
        elif digest and digest == our_digests.get(path):  # Reading it would take far longer.
            package[path] = ours[path]
        else:
            package[path] = firmware.tidied(path, salvage(files, path_on_pico) or b"")
    if PACK.encode() in package.get(INIT, b""):  # It is the loader, from a computer with no compiler.
        built[INIT] = files.digest(f"{folder}/{INIT}")
        package[f"{LOADER}.py"] = package.pop(INIT)
    main = firmware.tidied(MAIN, salvage(files, MAIN) or b"")
    return Installed(Source(package, main if starts_the_game(main) else MAIN_CODE), built)


def save_edits(installed: Installed, coming: Source | None, folder: Path) -> Path | None:
    """Save a whole firmware in a folder within this one, unless replacing it would lose no edit."""
    source, kept = installed.whole_source(), coming or Source({})
    loses_main = installed.has_own_main() and source.main != kept.main
    if not loses_main and all(source.package[path] == kept.package.get(path) for path in installed.edited()):
        return None
    names = (folder / f"firmware-from-pico-{number}" for number in count(1))
    # A copy that is there already may have been edited since, so it is never written to.
    copy = next(name for name in names if not name.exists() or _holds(name, source))
    if not copy.exists():
        write_source(source, copy)
    return copy


def fingerprint(path: str, content: bytes) -> str:
    return f"{path} {hashlib.sha256(content).hexdigest()[:16]}"


def _holds(folder: Path, source: Source) -> bool:
    files = source.files().items()
    return all((folder / path).is_file() and (folder / path).read_bytes() == text for path, text in files)


def _is_built(path: str) -> bool:
    """The first release precompiled each module by itself. Any other bytecode is someone's own."""
    modules = {*firmware.sources(), *(line.split()[0] for line in _released())}
    return path in (PACK, STAMP) or (path.endswith(".mpy") and path.removesuffix(".mpy") + ".py" in modules)


@cache
def _released() -> frozenset[str]:
    return frozenset((package_files("montybox.device") / RELEASED_FILES).read_text("ascii").splitlines())
