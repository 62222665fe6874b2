"""Checks on where a result is to be saved, made before the work starts."""

from pathlib import Path

from montybox.errors import InputError


def require_folder_for(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"Cannot save {path}: there is no folder {path.parent}. Create it first.")
