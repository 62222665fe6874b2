"""The firmware that this package carries, as the files that a Pico should hold."""

import hashlib
import json
import re
import subprocess
import tempfile
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

PACKAGE = "montybox_fw"
INIT = "__init__.py"
LOADER, PACK = "packed", "modules.pack"
# Says which source the pack came from, so that any computer can check it without compiling.
STAMP = "stamp.txt"
MAIN = "main.py"
MAIN_CODE = b"from montybox_fw.loop import run\n\nrun()\n"
COMPILE_TIMEOUT_S = 30


class NoCompiler(Exception):
    """mpy-cross cannot run on this computer."""


def sources() -> dict[str, bytes]:
    """Each module's text, by its path inside the package."""
    return dict(_walk(files(PACKAGE), ""))


def files_for(bytecode_version: int) -> dict[str, bytes]:
    """What `flash` puts in the package's folder: every module in one pack, its loader and its stamp.

    They are precompiled where that can be done, since compiling at every boot takes a Pico over a second.
    """
    if _has_bytecode_version(_compiled(), bytecode_version):
        modules, suffix = dict(_compiled()), ".mpy"
    else:
        modules, suffix = sources(), ".py"
    loader = modules.pop(LOADER + suffix)
    made = {"__init__" + suffix: loader, PACK: _pack(modules)}
    return made | {STAMP: stamp(digests(made))}


def stamp(installed: Mapping[str, bytes | None]) -> bytes:
    """One digest of this package's source, and of the digests of the files that were made from it."""
    everything = [sorted(digests(sources()).items()), sorted(installed.items())]
    return hashlib.sha256(repr(everything).encode()).hexdigest().encode()


def digests(contents: Mapping[str, bytes]) -> dict[str, bytes]:
    return {path: hashlib.sha256(content).digest() for path, content in contents.items()}


def tidied(path: str, content: bytes) -> bytes:
    """A module without what Windows adds to text: other line ends, and a mark that MicroPython refuses."""
    return content.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n") if path.endswith(".py") else content


def is_our_main(program: bytes) -> bool:
    return program.split() == MAIN_CODE.split()  # Git on Windows may have changed its line ends.


def _has_bytecode_version(compiled: dict[str, bytes], version: int) -> bool:
    """The second byte of an .mpy file is its version."""
    return {content[1] for content in compiled.values()} == {version}


def _pack(modules: dict[str, bytes]) -> bytes:
    """A line of JSON with each module's start and length, and then the modules, end to end."""
    places = {}
    start = 0
    for path, content in modules.items():
        places[f"/{path}"] = (start, len(content))
        start += len(content)
    return json.dumps(places).encode() + b"\n" + b"".join(modules.values())


@cache
def _compiled() -> dict[str, bytes]:
    """Every module as bytecode, or none if the compiler cannot run on this computer."""
    try:
        return {path.removesuffix(".py") + ".mpy": bytecode(path, text) for path, text in sources().items()}
    except (NoCompiler, SyntaxError):
        return {}


def bytecode(path: str, text: bytes) -> bytes:
    """It raises SyntaxError for a module that MicroPython cannot read."""
    try:
        import mpy_cross

        mpy_cross.fix_perms()
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "module.py").write_bytes(text)
            command = [mpy_cross.mpy_cross, "-s", f"{PACKAGE}/{path}", "module.py"]
            done = subprocess.run(command, cwd=folder, capture_output=True, timeout=COMPILE_TIMEOUT_S)
            if fault := re.search(r"line (\d+).*\s+\w+Error: (.*)", done.stderr.decode(errors="replace")):
                raise SyntaxError(fault[2].strip(), (path, int(fault[1]), None, None))
            return Path(folder, "module.mpy").read_bytes()
    # Importing mpy_cross exits if it cannot find its program, as when its path has square brackets.
    except (ImportError, SystemExit, OSError, subprocess.SubprocessError) as error:
        raise NoCompiler from error


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        elif entry.name.endswith(".py"):
            yield prefix + entry.name, tidied(entry.name, entry.read_bytes())
