"""Which languages there are, and which one is being spoken. Importing this is quick.

The language belongs to the running task or thread, so one server can answer each visitor in their own. Unless
something says otherwise it is English, which keeps the terminal, the JSON and the stored formats as they are.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from montybox.languages.language import ENGLISH, Language
from montybox_fw import words as display_words

BUILT_IN = Path(__file__).parent
_spoken = ContextVar("language", default=ENGLISH)
spoken = _spoken.get
# A virtual box's display follows the page that shows it.
display_words.translate = lambda text: spoken().on_display(text)


@contextmanager
def speaking(language: Language | None) -> Iterator[None]:
    """Within this, sentences and numbers are in `language`. None means English."""
    before = _spoken.set(language or ENGLISH)
    try:
        yield
    finally:
        _spoken.reset(before)


def own_folder() -> Path:
    """Where a user's catalogues go. One there takes the place of a built-in one of the same name."""
    from platformdirs import user_data_path

    return Path(
        os.environ.get("MONTYBOX_LANGUAGES") or user_data_path("montybox", appauthor=False) / "languages"
    )


def catalogues() -> dict[str, Path]:
    """By language code, such as de or pt_BR."""
    files = [file for folder in (BUILT_IN, own_folder()) for file in sorted(folder.glob("[!.]*.[pP][oO]"))]
    return {_as_code(file.stem): file for file in files}


def codes() -> list[str]:
    return sorted({ENGLISH.code, *catalogues()})


def named(code: str) -> Language:
    """Raises LookupError, with a message for the user, if there is no such language or it cannot be read."""
    code, files = _as_code(code), catalogues()
    if code == ENGLISH.code:
        return ENGLISH
    if code not in files:
        raise LookupError(f"There is no language '{code}'. Choose from {', '.join(codes())}.")
    read = _read(code, files[code])
    built_in = BUILT_IN / f"{code}.po"
    if isinstance(read, str) and built_in.exists():  # A slip in a correction must not cost the language.
        read = _read(code, built_in)
    if isinstance(read, str):
        raise LookupError(read)
    return read


def usable() -> list[Language]:
    """Every language whose catalogue can be read."""
    found = []
    for code in codes():
        with suppress(LookupError):
            found.append(named(code))
    return found


def faults() -> list[str]:
    """What is wrong in the user's own catalogues."""
    found: list[str] = []
    for code, file in catalogues().items():
        if file.parent != BUILT_IN:
            read = _read(code, file)
            found += [read] if isinstance(read, str) else read.faults
    return found


def _as_code(name: str) -> str:
    """However it was typed: PT-br gives pt_BR, and zh-hans gives zh_Hans."""
    language, _, rest = name.strip().replace("-", "_").partition("_")
    if not rest:
        return language.lower()
    is_country = len(rest) == 2
    return f"{language.lower()}_{rest.upper() if is_country else rest.title()}"


def _read(code: str, file: Path) -> Language | str:
    """Or why it cannot be read. One that is saved again is read again, so a translator need only reload."""
    return _read_once(code, file, file.stat().st_mtime_ns)


@cache
def _read_once(code: str, file: Path, _changed_at: int) -> Language | str:
    from montybox.languages.catalogue import read_catalogue

    try:
        return read_catalogue(code, file)
    except LookupError as error:
        return str(error)  # A cache would not keep the error itself.
