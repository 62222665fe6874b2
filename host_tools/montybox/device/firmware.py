"""The firmware that this package carries, as the files that a Pico should hold."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import accumulate
from pathlib import Path

PACKAGE = "montybox_fw"
LOADER, PACK = "packed", "modules.pack"
MAIN = "main.py"
MAIN_CODE = b"from montybox_fw.loop import run\n\nrun()\n"
COMPILE_TIMEOUT_S = 30


def sources() -> dict[str, bytes]:
    """By path inside the package."""
    return dict(_walk(files(PACKAGE), ""))


def files_for(bytecode_version: int) -> dict[str, bytes]:
    """What `flash` puts in the package's folder: every module in one pack, and the loader that reads it.

    They are precompiled where that can be done, since compiling at every boot takes a Pico over a second.
    """
    compiled = _compiled()
    fits = compiled and all(content[1] == bytecode_version for content in compiled.values())
    modules, suffix = (dict(compiled), ".mpy") if fits else (sources(), ".py")
    loader = modules.pop(LOADER + suffix)
    starts = accumulate(map(len, modules.values()), initial=0)
    places = {f"/{path}": (start, len(modules[path])) for path, start in zip(modules, starts, strict=False)}
    return {
        "__init__" + suffix: loader,
        PACK: json.dumps(places).encode() + b"\n" + b"".join(modules.values()),
    }


@cache
def _compiled() -> dict[str, bytes]:
    try:
        with tempfile.TemporaryDirectory() as folder:
            return {path[:-2] + "mpy": _compile(path, text, Path(folder)) for path, text in sources().items()}
    # Importing mpy_cross exits if it cannot find its program, as when its path has square brackets.
    except (ImportError, SystemExit, OSError, subprocess.SubprocessError):
        return {}


def _compile(path: str, text: bytes, folder: Path) -> bytes:
    import mpy_cross

    (folder / "module.py").write_bytes(text)
    mpy_cross.fix_perms()
    command = [mpy_cross.mpy_cross, "-s", f"{PACKAGE}/{path}", "module.py"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=COMPILE_TIMEOUT_S)
    return (folder / "module.mpy").read_bytes()


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        elif entry.name.endswith(".py"):
            yield prefix + entry.name, entry.read_bytes()
