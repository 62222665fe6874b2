"""The files to read in a folder that a user names."""

import os
from pathlib import Path
from posixpath import basename

from montybox.archive.box import notes
from montybox.errors import MontyboxError
from montybox.languages.messages import lazy_gettext
from montybox_fw.formats import lesson, record

MOST_FILES = 2_000
_BESIDE_A_LOG = (notes.FILE_NAME, basename(lesson.FILE), basename(record.HALF_PACKED))


def files_at(path: Path) -> list[Path]:
    """The file itself, or those in a folder and its subfolders."""
    if not path.is_dir():
        if path.exists() and not path.is_file():
            raise MontyboxError(
                lazy_gettext("{path} is not an ordinary file. Save the plays in one first.", path=path)
            )
        return [path]
    found: list[Path] = []
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not _is_hidden(name))  # os.walk follows this.
        names = sorted(name for name in names if not _is_hidden(name))
        if any(record.parse_segment_name(name) for name in names):
            names = [name for name in names if name not in _BESIDE_A_LOG]  # They hold no rounds of their own.
        found += [Path(folder, name) for name in names if Path(folder, name).is_file()]
        if len(found) > MOST_FILES:
            raise MontyboxError(
                lazy_gettext(
                    "The folder {path} holds over {most_files} files. Choose a smaller one.",
                    path=path,
                    most_files=MOST_FILES,
                )
            )
    return found


def _is_hidden(name: str) -> bool:
    """A Mac, Windows and Excel leave hidden files of their own."""
    return name.startswith((".", "~$", "__MACOSX")) or name.lower() in ("thumbs.db", "desktop.ini")
