"""A copy of the firmware's source in a folder on this computer, for someone to edit."""

import ast
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from montybox.device import firmware
from montybox.device.firmware import INIT, MAIN, MAIN_CODE, PACK, PACKAGE, STAMP
from montybox.errors import InputError

IN_EVERY_FIRMWARE = (INIT, "app.py", "board.py", "loop.py")
LARGEST_BYTES = 10**6
# A folder that was copied off a board may hold what is left of a packed firmware.
_OF_A_PACK = ("__init__.mpy", PACK, STAMP)


class Source(NamedTuple):
    package: dict[str, bytes]  # each file, by its path inside the package
    main: bytes = MAIN_CODE

    def files(self) -> dict[str, bytes]:
        """By their paths on a Pico, or in a folder."""
        return {MAIN: self.main} | {f"{PACKAGE}/{path}": content for path, content in self.package.items()}


def package_in(folder: Path) -> Path:
    """A user may name the package's own folder, or the one that holds it."""
    package = folder.resolve() if folder.resolve().name == PACKAGE else folder / PACKAGE
    if missing := [name for name in IN_EVERY_FIRMWARE if not (package / name).is_file()]:
        raise InputError(
            f"{folder} is not a copy of the firmware: it has no {PACKAGE}/{missing[0]}.",
            "`montybox source FOLDER` makes one.",
        )
    return package


def read_source(folder: Path) -> Source:
    """It refuses anything but a firmware that compiles."""
    package = package_in(folder)
    files = {file.relative_to(package).as_posix(): file for file in sorted(package.rglob("*"))}
    files = {
        path: file
        for path, file in files.items()
        if file.is_file() and not is_clutter(path) and path not in _OF_A_PACK
    }
    if sum(file.stat().st_size for file in files.values()) > LARGEST_BYTES:
        raise InputError(f"{package} is over the limit of 1 MB. Move out what the game does not need.")
    main = package.parent / MAIN
    # Beside a package that was named by itself, there may be some other project's main.py.
    has_main = main.is_file() and starts_the_game(main.read_bytes())
    source = Source(
        {path: _read(file) for path, file in files.items()}, _read(main) if has_main else MAIN_CODE
    )
    _refuse_imports_from_beside(source.main, package.parent)
    return source


def _refuse_imports_from_beside(main: bytes, folder: Path) -> None:
    """The board tries the package before it takes it, but cannot try main.py, which never ends."""
    modules = []
    for node in ast.walk(ast.parse(main)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.append(node.module)
    for name in sorted({module.partition(".")[0] for module in modules} - {PACKAGE}):
        if (folder / f"{name}.py").is_file() or (folder / name).is_dir():
            raise InputError(
                f"{MAIN} imports {name}, which would not be sent.",
                f"Move it into {PACKAGE}, and import it from there.",
            )


def write_source(source: Source, folder: Path) -> None:
    """It never writes over a file."""
    for path, content in source.files().items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        with (folder / path).open("xb") as file:
            file.write(content)


def starts_the_game(main: bytes) -> bool:
    return PACKAGE.encode() in main


def is_clutter(path: str) -> bool:
    """What Python, Git or a file manager leaves among the source."""
    names = PurePosixPath(path).parts
    return any(name.startswith(".") or name in ("__pycache__", "py.typed") for name in names)


def _read(file: Path) -> bytes:
    content = firmware.tidied(file.name, file.read_bytes())
    if file.suffix == ".py":
        try:
            compile(content, file.name, "exec")
            with suppress(firmware.NoCompiler):
                firmware.bytecode(file.name, content)  # MicroPython lacks some of Python.
        except (SyntaxError, ValueError) as error:  # Python 3.11 raises the second for text in UTF-16.
            line = getattr(error, "lineno", None) or 1
            raise InputError(f"{file}, line {line}, does not compile: {error.args[0]}.") from None
    return content
